import Foundation
import ShopbellEvents
import ShopbellStore
import Synchronization

/// An App Store Server Notification, posted as an event right after its ``TimelineEntry``.
public struct IssuedNotification: Event, Hashable {
  /// Makes the payload once, for its first reader.
  private final class Source: Sendable, Hashable {
    let make: @Sendable () -> Signed<ServerNotification>
    private let made = Mutex<Signed<ServerNotification>?>(nil)

    init(_ make: @escaping @Sendable () -> Signed<ServerNotification>) { self.make = make }

    var signed: Signed<ServerNotification> {
      made.withLock { made in
        let signed = made ?? make()
        made = signed
        return signed
      }
    }

    static func == (first: Source, second: Source) -> Bool { first.signed == second.signed }
    func hash(into hasher: inout Hasher) { hasher.combine(signed) }
  }

  /// The simulated time.
  public let date: Date
  /// Whom it concerns, or nil for the whole store.
  public let customer: String?
  /// What kind of change it reports.
  public let type: NotificationType
  /// The detail, for the types that have one.
  public let subtype: NotificationSubtype?
  private let source: Source

  init(
    date: Date, customer: String?, _ notice: Notice,
    make: @escaping @Sendable () -> Signed<ServerNotification>
  ) {
    (self.date, self.customer, source) = (date, customer, Source(make))
    (type, subtype) = (notice.type, notice.subtype)
  }

  /// The notification. It is signed when somebody first reads its `jws`.
  public var signed: Signed<ServerNotification> { source.signed }
  /// A copy that has yet to make its payload, and so is small enough to keep.
  package var unread: IssuedNotification {
    IssuedNotification(date: date, customer: customer, Notice(type, subtype), make: source.make)
  }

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
