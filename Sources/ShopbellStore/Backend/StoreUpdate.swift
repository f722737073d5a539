import Foundation

/// News that a backend pushes to the payment queue, all of it from one moment.
public struct StoreUpdate: Sendable, Hashable, Codable {
  /// Transactions to grant and finish: renewals, approvals and purchases made elsewhere.
  public var transactions: [Signed<TransactionInfo>] = []
  /// Earlier transactions that were refunded or are no longer shared.
  public var revocations: [Signed<TransactionInfo>] = []
  /// Earlier transactions that were upgraded, extended or cut short, or whose refund was undone.
  public var amendments: [Signed<TransactionInfo>] = []
  /// The new renewal state of subscriptions.
  public var renewalInfos: [Signed<RenewalInfo>] = []
  /// Purchases that the customer began outside the app, and that the app may go on with.
  public var promotedPayments: [Payment] = []
  /// The customer's storefront, at connection and when it changes.
  public var storefront: StorefrontInfo?
  /// Whether more has changed than this update tells, so that a new snapshot is needed.
  public var needsSnapshot: Bool = false
  package var context: Context?

  /// Makes an update with no news in it.
  public init() {}
}

extension StoreUpdate {
  /// How things stood when an update was sent over a ``DeviceChannel``. By the time that the app
  /// could ask, a test may have moved the store on.
  package struct Context: Sendable, Hashable, Codable {
    package let time: Date
    /// The subscriptions whose renewal infos the update holds.
    package let changedSubscriptions: [DeviceReply.Subscription]

    package init(time: Date, changedSubscriptions: [DeviceReply.Subscription]) {
      self.time = time
      self.changedSubscriptions = changedSubscriptions
    }
  }
}
