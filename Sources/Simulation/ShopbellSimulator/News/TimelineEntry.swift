import Foundation
import ShopbellEvents
import ShopbellStore

/// Something happened in the simulated store. The simulator posts one for every change.
public struct TimelineEntry: Event, Hashable {
  /// The simulated time.
  public let date: Date
  /// Whom it concerns, or nil for the whole store.
  public let customer: String?
  /// What happened, for people. The wording may change.
  public let summary: String
  /// What the customer paid.
  public internal(set) var charged: Money = .zero
  /// What the customer got back.
  public internal(set) var refunded: Money = .zero
  /// The currency of those amounts.
  public internal(set) var currency: String?
  /// The products that the customer may use afterwards, sorted.
  public internal(set) var access: [String] = []
  /// What the store tells the developer's server about it, if anything.
  public internal(set) var notification: IssuedNotification?
}
