import Foundation

/// Whether the customer may use a product.
public enum Access: Sendable, Hashable {
  /// The store has not answered yet, or cannot be reached. Show neither content nor paywall.
  case unknown
  /// A verified transaction gives access now.
  case yes
  /// Nothing gives access now.
  case no
}

/// What a set of holdings gives at one moment.
struct AccessReport: Equatable {
  /// When access ends, for each product that has it.
  private(set) var ends: [String: Date] = [:]
  private(set) var units: [String: Int] = [:]
  private var isComplete = false
  /// Non-renewing products that were bought, and whose length the app has not given.
  private(set) var undated: Set<String> = []

  init() {}

  init(_ holdings: Holdings, at now: Date, nonRenewingDurations: [String: BillingPeriod]) {
    isComplete = holdings.isComplete
    for grant in holdings.saved.values where grant.type == .consumable {
      units[grant.productId, default: 0] += grant.payload.unitsOwed
    }

    var latestOfSubscription: [String: Verified<TransactionInfo>] = [:]
    let lasting = holdings.transactions.values.filter { $0.type != .consumable }
    for transaction in lasting.sorted(by: Self.isEarlier) {
      if transaction.type == .autoRenewable {
        latestOfSubscription[transaction.originalTransactionId] = transaction
      } else if transaction.revocationDate == nil {
        addOneTime(transaction.payload, duration: nonRenewingDurations[transaction.productId])
      }
    }
    for (id, transaction) in latestOfSubscription {
      addSubscription(
        transaction.payload, graceEnd: holdings.renewalInfos[id]?.gracePeriodExpiresDate)
    }
    ends = ends.filter { $0.value > now }
  }

  var productIds: Set<String> { Set(ends.keys) }
  var nextExpiry: Date? { ends.values.filter { $0 != .distantFuture }.min() }

  func access(to productId: String) -> Access {
    if ends[productId] != nil { return .yes }
    return isComplete && !undated.contains(productId) ? .no : .unknown
  }

  /// A renewal moves an end date, and yet changes no answer.
  func hasSameAnswers(as other: AccessReport) -> Bool {
    productIds == other.productIds && units == other.units && isComplete == other.isComplete
      && undated == other.undated
  }

  private mutating func addOneTime(_ transaction: TransactionInfo, duration: BillingPeriod?) {
    let id = transaction.productId
    if transaction.type == .nonConsumable {
      ends[id] = .distantFuture
    } else if let duration {
      // A pass bought while another still runs begins when that one ends.
      let start = max(ends[id] ?? .distantPast, transaction.purchaseDate)
      ends[id] = duration.times(transaction.quantity).end(from: start)
    } else {
      undated.insert(id)
    }
  }

  private mutating func addSubscription(_ transaction: TransactionInfo, graceEnd: Date?) {
    guard transaction.revocationDate == nil, !transaction.isUpgraded else { return }
    let candidates = [ends[transaction.productId], transaction.expiresDate, graceEnd]
    ends[transaction.productId] = candidates.compactMap { $0 }.max()
  }

  /// Ids are numbers that rise, and settle the order of purchases made in the same instant.
  private static func isEarlier(
    _ first: Verified<TransactionInfo>, _ second: Verified<TransactionInfo>
  ) -> Bool {
    (first.purchaseDate, first.transactionId.utf8.count, first.transactionId)
      < (second.purchaseDate, second.transactionId.utf8.count, second.transactionId)
  }
}
