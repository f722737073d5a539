import Foundation
import ShopbellStore

/// A failing card: grace, retry and recovery.
extension StoreState {
  mutating func beginRetry(_ key: SubscriptionKey) {
    let billing = subscriptions[key].billing
    guard let days = graceDays(for: subscriptions[key]) else {
      subscriptions[key].billing.phase = .retry
      return announce(
        Notice(.didFailToRenew), "fails to renew \(billing.productId); retry begins",
        subscription: key)
    }
    subscriptions[key].billing.phase = .grace(until: billing.periodEnd + Double(days) * .day)
    announce(
      Notice(.didFailToRenew, .gracePeriod),
      "fails to renew \(billing.productId); \(days) days of grace begin", subscription: key)
  }

  mutating func endGrace(_ key: SubscriptionKey) {
    subscriptions[key].billing.phase = .retry
    announce(
      Notice(.gracePeriodExpired),
      "grace for \(subscriptions[key].billing.productId) ends; retry goes on", subscription: key)
  }

  /// Tries the card again at once, as the store does when payment details change.
  mutating func retryBilling(of customer: CustomerKey) {
    for key in customers[customer].subscriptions
    where subscriptions[key].isRetrying && subscriptions[key].sharedFrom == nil {
      let billing = subscriptions[key].billing
      if let reason = reasonNotToRenew(billing) {
        expire(key, because: reason)
      } else if subscriptions[key].state == .gracePeriod {
        // The customer never lost access, so the billing date stays.
        renew(key, from: billing.periodEnd, isRecovery: true)
      } else {
        subscriptions[key].billing.billingDay = CivilDate(now).day
        renew(key, from: now, isRecovery: true)
      }
    }
  }

  static func checkGrace(days: Int) throws {
    guard [3, 16, 28].contains(days) else {
      throw ActionError(.invalidArgument, "grace lasts 3, 16 or 28 days, not \(days)")
    }
  }

  mutating func setGrace(days: Int?, paidOnly: Bool) throws {
    if let days { try Self.checkGrace(days: days) }
    (store.conditions.graceDays, store.conditions.isGraceForPaidOnly) = (days, paidOnly)
    note(
      days.map { "grace lasts \($0) days\(paidOnly ? " after a paid period" : "")" } ?? "no grace")
  }

  private func graceDays(for subscription: SubscriptionRecord) -> Int? {
    guard let days = store.conditions.graceDays else { return nil }
    let wasFree = transactions[subscription.latest].offer?.mode == .freeTrial
    if wasFree && store.conditions.isGraceForPaidOnly { return nil }
    return catalog[subscription.billing.productId]?.period == .weeks(1) ? min(days, 6) : days
  }
}
