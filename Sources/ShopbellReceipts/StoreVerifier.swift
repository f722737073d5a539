import Foundation
import ShopbellStore

/// Verifies the App Store's signed data and app receipts, offline, through OpenSSL.
///
/// Make one and keep it: it remembers the chains it has checked, and any thread may use it.
/// Being offline, it cannot see a revoked certificate, or a refund made after the data was signed.
public struct StoreVerifier: PayloadVerifier {
  private let audience: Audience
  private let now: @Sendable () -> Date
  let signedData: JWSAuthenticator
  let receipts: ReceiptAuthenticator

  /// Makes a verifier for one app. Apple's roots are always trusted.
  ///
  /// - Parameters:
  ///   - bundleId: The app. Apple signs every app's data with the same chain.
  ///   - environments: The stores to accept. Sandbox purchases are free, and have that chain too.
  ///   - roots: More certificates to trust, in DER or PEM: a simulator's root, or the very
  ///     certificate with which Xcode signs its JWS.
  ///   - trustsXcodeReceipts: Whether to trust the certificate of Xcode's app receipts. Anyone
  ///     with Xcode can get those, so leave it off in a release.
  ///   - now: The time for a receipt's expiry, and for a payload that has no date of signing.
  public init(
    bundleId: String, environments: Set<StoreEnvironment>, roots: [Data] = [],
    trustsXcodeReceipts: Bool = false, now: @escaping @Sendable () -> Date = { Date() }
  ) {
    let roots = TrustedRoots(adding: roots, trustsXcodeReceipts: trustsXcodeReceipts)
    audience = Audience(bundleId: bundleId, environments: environments)
    signedData = JWSAuthenticator(roots: roots)
    receipts = ReceiptAuthenticator(roots: roots)
    self.now = now
  }

  /// Checks the chain, its markers and dates, the signature, the bundle id and the environment.
  public func check<Payload>(_ signed: Signed<Payload>) throws(VerificationFailure) {
    let origin = signed.unverifiedPayload.origin
    try signedData.authenticate(
      CompactJWS(signed.jws), date: origin.signedDate ?? now(), isDated: origin.signedDate != nil,
      environment: origin.environment)
    try audience.check(signed.unverifiedPayload)
  }

  /// Verifies an app receipt, with its chain as of the day it was made.
  ///
  /// - Parameters:
  ///   - data: The receipt as it is on the device, not in base64.
  ///   - version: The version of the app to require, if any: `CFBundleVersion` on iOS, and
  ///     `CFBundleShortVersionString` on a Mac.
  ///   - deviceId: The device to require, if any: the 16 bytes of `identifierForVendor` on iOS,
  ///     or the 6 bytes of the MAC address on a Mac.
  public func verify(
    receipt data: Data, version: String? = nil, deviceId: Data? = nil
  ) throws(VerificationFailure) -> VerifiedReceipt {
    let receipt = try receipts.authenticate(ReceiptContainer(data))
    try audience.check(receipt)
    if let version { try receipt.check(version: version) }
    try receipt.checkExpiry(at: now())
    if let deviceId { try DeviceBinding.check(receipt, deviceId: deviceId) }
    return VerifiedReceipt(payload: receipt)
  }
}

/// An app receipt that a ``StoreVerifier`` accepted. There is no other way to make one.
///
/// The contents can be read directly, as in `receipt.purchases`.
@dynamicMemberLookup
public struct VerifiedReceipt: Sendable, Hashable {
  /// The contents.
  public let payload: AppReceipt

  fileprivate init(payload: AppReceipt) { self.payload = payload }

  /// Reads a property of the contents.
  public subscript<Value>(dynamicMember path: KeyPath<AppReceipt, Value>) -> Value {
    payload[keyPath: path]
  }
}
