import Foundation
import ShopbellStore

/// Decides whether a trusted store signed a JWS, whichever app it is for.
struct JWSAuthenticator: Sendable {
  let roots: TrustedRoots
  let cache: ChainCache = ChainCache()

  /// `date` and `environment` are the payload's own claims, which the signature then covers.
  func authenticate(
    _ jws: CompactJWS, date: Date, isDated: Bool = true, environment: StoreEnvironment?,
    trace: VerificationTrace? = nil
  ) throws(VerificationFailure) {
    let chain = try cache.chain(for: Array(jws.encodedHeader)) { () throws(VerificationFailure) in
      try self.chain(in: JWSHeader(of: jws))
    }
    chain.record(in: trace)
    try jws.checkSignature(with: chain.key)
    trace?.passed(.signature, "ES256")
    let note = isDated ? "" : " (today, as the payload has no date of signing)"
    try chain.checkAuthority(on: date, note: note, in: environment, trace: trace)
  }

  private func chain(in header: JWSHeader) throws(VerificationFailure) -> TrustedChain {
    let encoded = header.x5c ?? []
    guard encoded.count == 3 || encoded.count == 1 else {
      throw VerificationFailure(
        .invalidChain, "the header's x5c has \(encoded.count) certificates, and the store's has 3")
    }
    let certificates = encoded.compactMap { Data(base64Encoded: $0).flatMap(Certificate.init) }
    guard certificates.count == encoded.count else {
      throw VerificationFailure(.invalidChain, "a certificate in the header's x5c cannot be read")
    }
    let chain = try roots.chain(from: certificates[0], through: Array(certificates.dropFirst()))
    guard chain.key.isP256 else {
      throw VerificationFailure(.unsupportedAlgorithm, "the signer's key is not on the P-256 curve")
    }
    return chain
  }
}
