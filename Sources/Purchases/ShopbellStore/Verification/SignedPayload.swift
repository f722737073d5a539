import Foundation

/// One of the four payloads that the store signs as a JWS: ``TransactionInfo``, ``RenewalInfo``,
/// ``AppTransactionInfo`` and ``ServerNotification``.
///
/// The models leave out `advancedCommerceInfo` and `commitmentInfo`, which stay in ``Signed/jws``.
public protocol SignedPayload: Sendable, Hashable, Codable {
  /// Which of the four this is.
  static var kind: PayloadKind { get }
  /// Whose payload this says it is.
  var origin: PayloadOrigin { get }
}

/// The claims that a verifier compares with what it expects.
public struct PayloadOrigin: Sendable {
  /// The id of what the payload describes.
  let subject: String
  /// The app. Renewal info never names one.
  public let bundleId: String?
  /// The store that issued the payload.
  public let environment: StoreEnvironment?
  /// When the store signed it.
  public let signedDate: Date?
}

extension PayloadOrigin {
  /// The claims of a payload that was read without a model.
  package init(bundleId: String?, environment: StoreEnvironment?, signedDate: Date?) {
    self.init(subject: "", bundleId: bundleId, environment: environment, signedDate: signedDate)
  }
}

/// The kinds of payload that the store signs as a JWS.
public struct PayloadKind: RawRepresentable, Sendable, Hashable {
  /// The kind's stable name.
  public let rawValue: String

  /// Wraps a name.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// A ``TransactionInfo``.
  public static let transaction: Self = Self(rawValue: "transaction")
  /// A ``RenewalInfo``.
  public static let renewalInfo: Self = Self(rawValue: "renewalInfo")
  /// An ``AppTransactionInfo``.
  public static let appTransaction: Self = Self(rawValue: "appTransaction")
  /// A ``ServerNotification``.
  public static let notification: Self = Self(rawValue: "notification")
  /// An ``AppReceipt``, which is no ``SignedPayload``.
  package static let appReceipt: Self = Self(rawValue: "appReceipt")
}

extension PayloadKind {
  /// Tells a JWS payload's kind from the one key that only that kind has.
  package init?(keys: some Collection<String>) {
    let marks: [(key: String, kind: Self)] = [
      ("notificationType", .notification), ("receiptType", .appTransaction),
      ("autoRenewStatus", .renewalInfo), ("transactionId", .transaction),
    ]
    guard let mark = marks.first(where: { keys.contains($0.key) }) else { return nil }
    self = mark.kind
  }

  package func mismatch(found: PayloadKind) -> VerificationFailure {
    VerificationFailure(.wrongKind, "the payload's kind is \(found.rawValue), not \(rawValue)")
  }
}

extension PayloadKind: CustomStringConvertible {
  /// The kind's stable name.
  public var description: String { rawValue }
}
