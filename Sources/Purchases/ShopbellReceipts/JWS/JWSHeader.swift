import Foundation
import ShopbellStore

/// The header of a JWS signed with ES256, the only algorithm that the store uses.
package struct JWSHeader: Codable, Sendable {
  package private(set) var alg: String = "ES256"
  package var kid: String?
  package var typ: String?
  var x5c: [String]?
  private var crit: [String]?

  init(certificates: [Data]) { x5c = certificates.map { $0.base64EncodedString() } }

  init(keyId: String) { (kid, typ) = (keyId, "JWT") }

  init(of jws: CompactJWS) throws(VerificationFailure) {
    self = try PayloadJSON.decode(Self.self, from: jws.header(), named: "the JWS's header")
    guard alg == "ES256" else {
      let hint = alg == "none" ? "; a simulator signs only when it is given a signer" : ""
      throw VerificationFailure(
        .unsupportedAlgorithm,
        "the algorithm is \(VerificationFailure.quote(alg)), not ES256\(hint)")
    }
    guard crit == nil else {
      throw VerificationFailure(
        .unsupportedAlgorithm, "the header demands extensions (crit) that the store never uses")
    }
  }
}

/// Signs payloads under one header, which is encoded once.
struct JWSWriter: Sendable {
  private let prefix: String
  private let key: Key

  init(header: JWSHeader, key: Key) {
    prefix = Base64URL.encode(PayloadJSON.encode(header)) + "."
    self.key = key
  }

  func sign(_ payload: Data) throws(SigningFailure) -> String {
    let signed = prefix + Base64URL.encode(payload)
    return signed + "." + Base64URL.encode(try key.signES256(Array(signed.utf8)))
  }
}

extension CompactJWS {
  func checkSignature(with key: Key) throws(VerificationFailure) {
    let signature = try signature()
    guard !key.hasSignedES256(signingInput, signature: signature) else { return }
    throw VerificationFailure(
      .invalidSignature,
      signature.count == 64
        ? "the signature does not match: the data was changed, or another key signed it"
        : "the signature has \(signature.count) bytes, not 64: it was cut short, or is in DER")
  }
}
