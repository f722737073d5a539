import Foundation
import ShopbellStore

@testable import ShopbellReceipts

/// A chain with chosen flaws, which signs whatever it is given.
struct TestChain {
  static let rsaKey = try! Key.makeRSA()

  let root: Identity
  let intermediate: Identity
  let signer: Identity
  let receiptSigner: Identity

  init(
    root: CertificateProfile = .root, intermediate: CertificateProfile = .intermediate,
    signer: CertificateProfile = .signer
  ) throws {
    self.root = try Identity(root, key: .makeP256(), issuer: nil)
    self.intermediate = try Identity(intermediate, key: .makeP256(), issuer: self.root)
    self.signer = try Identity(signer, key: .makeP256(), issuer: self.intermediate)
    receiptSigner = try Identity(signer, key: Self.rsaKey, issuer: self.intermediate)
  }

  var x5c: [Data] { [signer, intermediate, root].map(\.certificate.der) }
  var verifier: StoreVerifier { makeVerifier(roots: [root.certificate.der]) }

  func jws(_ info: TransactionInfo = transaction(), x5c: [Data]? = nil) throws -> String {
    try signer.jws(info, x5c: x5c ?? self.x5c)
  }

  func sign(_ contents: AppReceipt = receipt()) throws -> Data {
    try sign(payload: contents.encodedPayload(deviceId: nil))
  }

  func sign(payload: [UInt8]) throws -> Data {
    try receiptSigner.signReceipt(payload, chain: [intermediate.certificate, root.certificate])
  }
}

extension Identity {
  func jws(_ info: TransactionInfo, x5c: [Data]) throws -> String {
    try JWSWriter(header: JWSHeader(certificates: x5c), key: key).sign(PayloadJSON.encode(info))
  }
}

extension CertificateProfile {
  /// Self-signed and unmarked, like Xcode's.
  static let xcode = Self(name: "StoreKit Testing in Xcode", extensions: [:])

  func with(_ change: (inout Self) -> Void) -> Self {
    var copy = self
    change(&copy)
    return copy
  }
}
