import Foundation
import ShopbellStore

/// The certificates that a chain may end in, and the rules for reaching one.
package struct TrustedRoots: Sendable {
  /// Apple's data carries its own root. That copy is trusted only if its SHA-256 is one of these.
  private static let applePins: Set<String> = [
    "b0b1730ecbc7ff4505142c49f1295e6eda6bcaed7e2c68c5be91b5a11001f024",  // Apple Root CA
    "63343abfb89a6a03ebb57e9b3f5fa7be7c4f5c756f3017b3a8c488c3653e9179",  // Apple Root CA - G3
  ]
  private static let xcodeReceiptPin: String =
    "ff0ba36e721d2db741d2aa11e6112ef78bf7131b46c7f035b00891d045c864fe"

  private let added: [Certificate]
  private let trustsXcodeReceipts: Bool
  /// The positions of the given files that hold something other than certificates.
  package let unreadable: [Int]

  /// - Parameter files: Each is one certificate in DER, or any number in PEM.
  package init(adding files: [Data], trustsXcodeReceipts: Bool) {
    let parsed = files.map { PEM.contents(of: $0).map(Certificate.init(der:)) }
    added = parsed.joined().compactMap { $0 }
    unreadable = parsed.indices.filter { parsed[$0].isEmpty || parsed[$0].contains { $0 == nil } }
    self.trustsXcodeReceipts = trustsXcodeReceipts
  }

  /// Builds the chain of `leaf`, given the other certificates that came with it.
  func chain(
    from leaf: Certificate, through others: [Certificate]
  ) throws(VerificationFailure) -> TrustedChain {
    if others.isEmpty { return try xcodeChain(leaf) }
    let pinned = others.filter { Self.applePins.contains(Self.fingerprint(of: $0)) }
    guard let path = try leaf.path(through: others, to: added + pinned) else {
      throw untrusted(root: (others.last ?? leaf).issuer)
    }
    guard path.count == 3 else {
      throw VerificationFailure(
        .invalidChain, "the chain has \(path.count) certificates, and the store's has 3")
    }
    // Apple's roots also stand above certificates whose keys any developer holds.
    try Marker.signer.require(on: path[0])
    try Marker.intermediate.require(on: path[1])
    return try TrustedChain(path)
  }

  /// Xcode signs with one certificate that has no issuer and no marker, so only an exact copy
  /// can vouch for it.
  private func xcodeChain(_ certificate: Certificate) throws(VerificationFailure) -> TrustedChain {
    let isPinned = Self.fingerprint(of: certificate) == Self.xcodeReceiptPin
    if isPinned && trustsXcodeReceipts || added.contains(where: { $0.der == certificate.der }) {
      return try TrustedChain([certificate])
    }
    if isPinned {
      throw VerificationFailure(
        .xcodeNotTrusted,
        "signed by Xcode's test certificate; pass --xcode (in code, trustsXcodeReceipts: true)")
    }
    guard certificate.subject.hasPrefix("StoreKit") else {
      throw VerificationFailure(.invalidChain, "the chain has 1 certificate, and the store's has 3")
    }
    throw VerificationFailure(
      .xcodeNotTrusted,
      "signed by \(VerificationFailure.quote(certificate.subject)), which --xcode does not cover; "
        + "pass that very certificate with --root (in code, roots:)")
  }

  private func untrusted(root name: String) -> VerificationFailure {
    let remedy =
      name.hasPrefix("Apple")
      ? "it has Apple's name, but the data does not lead to Apple's certificate"
      : "if it is your simulator's, pass it with --root (in code, roots:)"
    let notes = unreadable.map { "; roots[\($0)] is not a certificate in DER or PEM" }
    return VerificationFailure(
      .untrustedRoot,
      "the root \(VerificationFailure.quote(name)) is not trusted; \(remedy)\(notes.joined())")
  }

  private static func fingerprint(of certificate: Certificate) -> String {
    (Digest.sha256.hash(certificate.der) ?? []).map { String(0x100 + Int($0), radix: 16).suffix(2) }
      .joined()
  }
}
