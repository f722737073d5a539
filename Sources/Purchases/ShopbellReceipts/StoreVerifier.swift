import Foundation
import ShopbellStore

/// Verifies the App Store's signed data and app receipts, offline, through OpenSSL.
///
/// ```swift
/// let verifier = StoreVerifier(bundleId: "com.example.app", environments: [.production, .sandbox])
/// let transaction = try verifier.verify(TransactionInfo.self, jws: jws)
/// ```
///
/// Make one and keep it. Any thread may use it, and it remembers the last 32 chains of each format
/// by their exact bytes. Dates and signatures are checked on every call. Being offline, it cannot
/// see a revoked certificate, or a refund made after the data was signed.
///
/// Apple's data carries its root, and that copy is trusted only if its SHA-256 is that of Apple Root
/// CA or Apple Root CA - G3.
///
/// It differs from Apple's server library for Python in these ways:
///
/// | | Apple's library | This verifier |
/// |---|---|---|
/// | Payloads inside a notification | Not verified | Verified |
/// | `Xcode` and `LocalTesting` | Signature skipped | Checked; see `LocalTestingVerifier` |
/// | Roots | Only the caller's | Apple's and the caller's |
/// | OpenSSL's strict X.509 profile | On | Off, so Apple's mock chain passes |
/// | Fields such as `transactionId` | Optional | Required |
/// | `appAppleId` | Compared in production | Not compared |
/// | Revoked certificates | Optional online check | Not checked |
public struct StoreVerifier: PayloadVerifier {
  private let expected: ExpectedOrigin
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
    self.init(
      expecting: ExpectedOrigin(bundleId: bundleId, environments: environments),
      roots: TrustedRoots(adding: roots, trustsXcodeReceipts: trustsXcodeReceipts), now: now)
  }

  package init(
    expecting expected: ExpectedOrigin, roots: TrustedRoots,
    now: @escaping @Sendable () -> Date = { Date() }
  ) {
    self.expected = expected
    signedData = JWSAuthenticator(roots: roots)
    receipts = ReceiptAuthenticator(roots: roots)
    self.now = now
  }

  /// Checks the chain, its markers and dates, the signature, the bundle id and the environment.
  public func check<Payload>(_ signed: Signed<Payload>) throws(VerificationFailure) {
    try check(
      CompactJWS(signed.jws), of: Payload.kind, claiming: signed.unverifiedPayload.origin,
      trace: nil)
  }

  /// Makes every check of one JWS. `origin` must have been read from its payload.
  package func check(
    _ jws: CompactJWS, of kind: PayloadKind?, claiming origin: PayloadOrigin,
    trace: VerificationTrace?
  ) throws(VerificationFailure) {
    try signedData.authenticate(
      jws, date: origin.signedDate ?? now(), isDated: origin.signedDate != nil,
      environment: origin.environment, trace: trace)
    try expected.check(origin, of: kind, trace: trace)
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
    try verify(ReceiptContainer(data), version: version, deviceId: deviceId, trace: nil)
  }

  /// Makes every check of one app receipt.
  package func verify(
    _ container: ReceiptContainer, version: String?, deviceId: Data?, trace: VerificationTrace?
  ) throws(VerificationFailure) -> VerifiedReceipt {
    let receipt = try receipts.authenticate(container, trace: trace)
    try expected.check(bundleId: receipt.bundleId, trace: trace)
    try expected.check(environment: receipt.environment, trace: trace)
    try receipt.check(version: version, trace: trace)
    try receipt.checkExpiry(at: now(), trace: trace)
    try DeviceBinding.check(receipt, deviceId: deviceId, trace: trace)
    return VerifiedReceipt(payload: receipt)
  }
}

extension AppReceipt {
  fileprivate func check(version: String?, trace: VerificationTrace?) throws(VerificationFailure) {
    guard let version else {
      trace?.skipped(.version, "pass --app-version to check it")
      return
    }
    guard applicationVersion == version else {
      throw VerificationFailure(
        .wrongVersion,
        "the receipt is for version \(VerificationFailure.quote(applicationVersion ?? "")), "
          + "but \"\(version)\" was expected")
    }
    trace?.passed(.version, version)
  }

  fileprivate func checkExpiry(at now: Date, trace: VerificationTrace?) throws(VerificationFailure)
  {
    if let end = expirationDate, end <= now {
      throw VerificationFailure(
        .receiptExpired, "the receipt expired on \(end.iso8601Text); ask for a fresh one")
    }
    trace?.passed(.expiry, expirationDate.map { "good until \($0.iso8601Text)" } ?? "it has none")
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
