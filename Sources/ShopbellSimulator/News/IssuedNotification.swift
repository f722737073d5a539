import Foundation
import ShopbellEvents
import ShopbellStore

/// An App Store Server Notification, posted as an event right after its ``TimelineEntry``.
public struct IssuedNotification: Event, Hashable {
  /// The simulated time.
  public let date: Date
  /// Whom it concerns, or nil for the whole store.
  public let customer: String?
  /// The notification. It is signed when somebody first reads its `jws`.
  public let signed: Signed<ServerNotification>

  /// What kind of change it reports.
  public var type: NotificationType { signed.unverifiedPayload.notificationType }
  /// The detail, for the types that have one.
  public var subtype: NotificationSubtype? { signed.unverifiedPayload.subtype }
  /// The state of the subscription concerned.
  public var status: SubscriptionState? { signed.unverifiedPayload.data?.status }

  /// The transaction concerned.
  public var transaction: TransactionInfo? {
    signed.unverifiedPayload.data?.signedTransactionInfo?.unverifiedPayload
  }

  /// The renewal state of the subscription concerned.
  public var renewalInfo: RenewalInfo? {
    signed.unverifiedPayload.data?.signedRenewalInfo?.unverifiedPayload
  }
}

extension IssuedNotification: Encodable {
  private enum Key: CodingKey {
    case date, customer, notificationType, subtype, status, transaction, renewalInfo
  }

  /// Writes the decoded form that `shopbell run --json` prints. What is absent is null.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: Key.self)
    try container.encode(date.wireMilliseconds, forKey: .date)
    try container.encode(customer, forKey: .customer)
    try container.encode(type, forKey: .notificationType)
    try container.encode(subtype, forKey: .subtype)
    try container.encode(status, forKey: .status)
    try container.encode(transaction, forKey: .transaction)
    try container.encode(renewalInfo, forKey: .renewalInfo)
  }
}
