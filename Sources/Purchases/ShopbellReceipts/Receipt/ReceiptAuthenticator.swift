import Foundation
import ShopbellStore

/// Decides whether a trusted store signed an app receipt, whichever app it is for.
struct ReceiptAuthenticator: Sendable {
  let roots: TrustedRoots
  let cache: ChainCache = ChainCache()

  func authenticate(
    _ container: ReceiptContainer, trace: VerificationTrace? = nil
  ) throws(VerificationFailure) -> AppReceipt {
    // Wrapping the signer's name keeps it apart from the certificates, which delimit themselves.
    var key = DER.value(.octets, container.issuerAndSerial)
    for certificate in container.certificates { key += certificate }
    let chain = try cache.chain(for: key) { () throws(VerificationFailure) in
      try self.chain(in: container)
    }
    chain.record(in: trace)

    let digest = container.digest
    guard chain.key.hasSigned(container.payload, signature: container.signature, digest: digest)
    else {
      throw VerificationFailure(
        .invalidSignature, "the signature does not match: the receipt was changed after signing")
    }
    trace?.passed(.signature, "RSA over \(digest.name)")

    // Apple's certificates end long before its receipts stop being used.
    let receipt = try container.unverifiedReceipt()
    try chain.checkAuthority(on: receipt.creationDate, in: receipt.environment, trace: trace)
    return receipt
  }

  private func chain(in container: ReceiptContainer) throws(VerificationFailure) -> TrustedChain {
    let embedded = container.certificates.compactMap { Certificate(der: Data($0)) }
    guard embedded.count == container.certificates.count else {
      throw VerificationFailure(.invalidChain, "a certificate in the receipt cannot be read")
    }
    let signerName = Data(container.issuerAndSerial)
    guard let signer = embedded.first(where: { $0.issuerAndSerial == signerName }) else {
      throw VerificationFailure(.invalidChain, "the receipt lacks its signer's certificate")
    }
    let chain = try roots.chain(from: signer, through: embedded.filter { $0 !== signer })

    // A root of the caller's takes the place of the embedded one, which would hide damage to it.
    let (used, sent) = (Set(chain.certificates.map(\.der)), Set(embedded.map(\.der)))
    guard used.isSubset(of: sent) || sent.isSubset(of: used) else {
      throw VerificationFailure(.invalidChain, "the receipt's copy of the root was changed")
    }
    guard chain.key.isRSA else {
      throw VerificationFailure(.unsupportedAlgorithm, "the signer's key is not an RSA key")
    }
    return chain
  }
}
