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

extension StoreUpdate {
  /// Updates that tell the same, with each revocation ahead of the transactions that followed it.
  ///
  /// A queue announces one update's transactions before its revocations, whichever came first.
  func splitInOrderOfEvents() -> [StoreUpdate] {
    var (parts, rest) = ([StoreUpdate](), self)
    for revoked in revocations {
      let info = revoked.unverifiedPayload
      // Within one instant, a customer can only have bought again after the revocation.
      let firstLater = rest.transactions.firstIndex {
        $0.unverifiedPayload.purchaseDate >= info.revocationDate ?? .distantFuture
          && $0.unverifiedPayload.revocationDate == nil
      }
      guard let firstLater else { break }
      var part = StoreUpdate()
      part.transactions = Array(rest.transactions[..<firstLater])
      part.revocations = [rest.revocations.removeFirst()]
      rest.transactions.removeFirst(firstLater)
      parts.append(part)
    }
    return parts + [rest]
  }
}
