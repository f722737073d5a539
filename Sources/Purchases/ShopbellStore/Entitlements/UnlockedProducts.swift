import Foundation

/// The products that one customer's verified purchases unlock at one moment.
///
/// ```swift
/// let unlocked = UnlockedProducts(transactions: verified, renewalInfos: renewals)
/// if unlocked.productIds.contains("pro.monthly") { showPro() }
/// ```
///
/// Of each subscription only the last period counts, and only if it was neither refunded nor
/// upgraded and has not ended. Consumables unlock nothing: grant each one once, by its id.
///
/// A period that arrives twice, with one `webOrderLineItemId`, is one period, which a refund of
/// either copy ends.
public struct UnlockedProducts: Sendable, Hashable {
  /// When access ends, for each unlocked product. It is `Date.distantFuture` for a non-consumable.
  private(set) var endDates: [String: Date] = [:]
  /// The products that were bought and not refunded, but for a time that nothing tells.
  ///
  /// These are non-renewing ones with no duration given, and one-time purchases in a receipt that
  /// names no product types, as Xcode's does not.
  public private(set) var undatedProductIds: Set<String> = []

  /// The products that are unlocked.
  public var productIds: Set<String> { Set(endDates.keys) }

  /// When access to a product ends unless it renews, grace included.
  /// It is nil without access, and for access that never ends.
  public func expiry(of productId: String) -> Date? {
    endDates[productId].flatMap { $0 == .distantFuture ? nil : $0 }
  }

  /// Works out what transactions unlock.
  ///
  /// - Parameters:
  ///   - transactions: All that are known, in any order. Of several versions of one, the last to
  ///     be signed counts, or the last in the list if they were signed together.
  ///   - renewalInfos: Without these, a subscription in its grace period counts as ended.
  ///   - now: The time by which to judge what has ended. An earlier time does not undo a purchase
  ///     or a refund that came after it.
  ///   - nonRenewingDurations: How long each non-renewing product lasts, which the store does not
  ///     know. One that is bought while another still runs begins when that one ends.
  public init(
    transactions: [Verified<TransactionInfo>], renewalInfos: [Verified<RenewalInfo>] = [],
    at now: Date = Date(), nonRenewingDurations: [String: BillingPeriod] = [:]
  ) {
    self.init(
      distinct: Array(Self.newest(of: transactions, by: \.transactionId).values),
      renewalInfos: Self.newest(of: renewalInfos, by: \.originalTransactionId), at: now,
      nonRenewingDurations: nonRenewingDurations)
  }

  /// - Parameters:
  ///   - transactions: One version of each.
  ///   - renewalInfos: By original transaction id.
  package init(
    distinct transactions: [TransactionInfo], renewalInfos: [String: RenewalInfo], at now: Date,
    nonRenewingDurations: [String: BillingPeriod]
  ) {
    var subscriptions: [String: [TransactionInfo]] = [:]
    for transaction in transactions.filter({ $0.type != .consumable }).sorted(by: Self.isEarlier) {
      if transaction.type == .autoRenewable {
        subscriptions[transaction.originalTransactionId, default: []].append(transaction)
      } else if transaction.revocationDate == nil {
        addOneTime(transaction, duration: nonRenewingDurations[transaction.productId])
      }
    }
    for (id, history) in subscriptions {
      addPeriod(Self.lastPeriod(in: history), graceEnd: renewalInfos[id]?.gracePeriodExpiresDate)
    }
    endDates = endDates.filter { $0.value > now }
  }

  private mutating func addOneTime(_ transaction: TransactionInfo, duration: BillingPeriod?) {
    let id = transaction.productId
    if transaction.type == .nonConsumable {
      endDates[id] = .distantFuture
    } else if let duration {
      let start = max(endDates[id] ?? .distantPast, transaction.purchaseDate)
      endDates[id] = duration.times(transaction.quantity).end(from: start)
    } else {
      undatedProductIds.insert(id)
    }
  }

  /// A refund or an upgrade may be marked on only one of a period's copies.
  private mutating func addPeriod(_ copies: [TransactionInfo], graceEnd: Date?) {
    guard let id = copies.first?.productId,
      copies.allSatisfy({ $0.revocationDate == nil && !$0.isUpgraded })
    else { return }
    endDates[id] = ([endDates[id], graceEnd] + copies.map(\.expiresDate)).compactMap(\.self).max()
  }

  /// The store can send one period again under a new transaction id. Such a copy takes the place
  /// of the first, so that it cannot bring back a plan that has been replaced since.
  private static func lastPeriod(in history: [TransactionInfo]) -> [TransactionInfo] {
    var periods: [[TransactionInfo]] = []
    var positions: [String: Int] = [:]
    for transaction in history {
      let lineItem = transaction.webOrderLineItemId
      if let position = lineItem.flatMap({ positions[$0] }), let first = periods[position].first,
        first.productId == transaction.productId,
        transaction.purchaseDate < first.expiresDate ?? .distantFuture
      {
        periods[position].append(transaction)
      } else {
        if let lineItem { positions[lineItem] = periods.count }
        periods.append([transaction])
      }
    }
    return periods.last ?? []
  }

  /// Ids are numbers that rise, and settle the order of purchases made in the same instant.
  private static func isEarlier(_ first: TransactionInfo, _ second: TransactionInfo) -> Bool {
    (first.purchaseDate, first.transactionId.utf8.count, first.transactionId)
      < (second.purchaseDate, second.transactionId.utf8.count, second.transactionId)
  }

  private static func newest<Payload>(
    of versions: [Verified<Payload>], by id: (Payload) -> String
  ) -> [String: Payload] {
    Dictionary(versions.map { (id($0.payload), $0.payload) }) { first, second in
      first.origin.signedDate ?? .distantPast > second.origin.signedDate ?? .distantPast
        ? first : second
    }
  }
}
