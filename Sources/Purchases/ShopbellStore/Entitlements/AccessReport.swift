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
    let unlocked = UnlockedProducts(
      distinct: holdings.transactions.values.map(\.payload), renewalInfos: holdings.renewalInfos,
      at: now, nonRenewingDurations: nonRenewingDurations)
    (ends, undated) = (unlocked.endDates, unlocked.undatedProductIds)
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
}
