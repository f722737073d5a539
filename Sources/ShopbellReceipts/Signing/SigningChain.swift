import Foundation

/// A simulator's three certificates, and the keys that it still needs.
///
/// The root's key is dropped once it has signed. The intermediate's stays, to certify the RSA key
/// of app receipts later.
struct SigningChain: Sendable {
  let root: Certificate
  let intermediate: Identity
  let signer: Identity

  init() throws(SigningFailure) {
    let authority = try Identity(.root, key: .makeP256(), issuer: nil)
    root = authority.certificate
    intermediate = try Identity(.intermediate, key: .makeP256(), issuer: authority)
    signer = try Identity(.signer, key: .makeP256(), issuer: intermediate)
  }

  /// Nil unless every part is there and fits the others.
  init?(pem: Data) {
    let blocks = PEM.contents(of: pem)
    let certificates = blocks.prefix(3).compactMap(Certificate.init(der:))
    let keys = blocks.dropFirst(3).compactMap(Key.init(der:))
    guard certificates.count == 3, keys.count == 2,
      zip(certificates, certificates.dropFirst() + [certificates[2]])
        .allSatisfy({ $0.isSigned(by: $1) }),
      zip(keys, certificates).allSatisfy({ $0.isP256 && $1.publicKey.map($0.signs(for:)) == true })
    else { return nil }
    signer = Identity(certificate: certificates[0], key: keys[0])
    intermediate = Identity(certificate: certificates[1], key: keys[1])
    root = certificates[2]
  }

  var certificates: [Certificate] { [signer.certificate, intermediate.certificate, root] }

  func pem() throws(SigningFailure) -> String {
    try certificates.map { PEM.encode($0.der, label: "CERTIFICATE") }.joined()
      + signer.key.privatePEM() + intermediate.key.privatePEM()
  }
}
