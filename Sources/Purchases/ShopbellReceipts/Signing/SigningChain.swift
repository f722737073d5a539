import Foundation

/// A simulator's three certificates, and their keys.
///
/// The intermediate's key certifies the RSA key of app receipts. The root's key certifies the
/// intermediate again for each server, whose address goes into the certificates.
struct SigningChain: Sendable {
  let root: Certificate
  /// Version 1.0 did not keep it.
  let rootKey: Key?
  private(set) var intermediate: Identity
  private(set) var signer: Identity

  init() throws(SigningFailure) {
    let authority = try Identity(.root, key: .makeP256(), issuer: nil)
    (root, rootKey) = (authority.certificate, authority.key)
    intermediate = try Identity(.intermediate, key: .makeP256(), issuer: authority)
    signer = try Identity(.signer, key: .makeP256(), issuer: intermediate)
  }

  /// Nil unless every part is there and fits the others.
  init?(pem: Data) {
    let blocks = PEM.contents(of: pem)
    let certificates = blocks.prefix(3).compactMap(Certificate.init(der:))
    var keys = blocks.dropFirst(3).compactMap(Key.init(der:))
    guard certificates.count == 3, (2...3).contains(keys.count), keys.count == blocks.count - 3
    else { return nil }
    if keys.count == 3 { keys.append(keys.removeFirst()) }
    guard
      zip(certificates, certificates.dropFirst() + [certificates[2]])
        .allSatisfy({ $0.isSigned(by: $1) }),
      zip(keys, certificates).allSatisfy({ $0.isP256 && $1.publicKey.map($0.signs(for:)) == true })
    else { return nil }
    signer = Identity(certificate: certificates[0], key: keys[0])
    intermediate = Identity(certificate: certificates[1], key: keys[1])
    (root, rootKey) = (certificates[2], keys.dropFirst(2).first)
  }

  var certificates: [Certificate] { [signer.certificate, intermediate.certificate, root] }
  var authority: Identity? { rootKey.map { Identity(certificate: root, key: $0) } }

  /// The same keys and root, with certificates that name an OCSP responder. It needs the root's key.
  func naming(responder url: URL) throws(SigningFailure) -> SigningChain? {
    guard let authority else { return nil }
    var chain = self
    chain.intermediate = try Identity(
      .intermediate.naming(responder: url), key: intermediate.key, issuer: authority)
    chain.signer = try Identity(
      .signer.naming(responder: url), key: signer.key, issuer: chain.intermediate)
    return chain
  }

  /// The root's key comes first, so that a file that was cut short cannot pass for an older one.
  func pem() throws(SigningFailure) -> String {
    var text = certificates.map { PEM.encode($0.der, label: "CERTIFICATE") }.joined()
    for case let key? in [rootKey, signer.key, intermediate.key] { text += try key.privatePEM() }
    return text
  }
}
