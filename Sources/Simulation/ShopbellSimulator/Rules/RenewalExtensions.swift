import Foundation
import ShopbellStore

/// Pushing a renewal date back, as a developer may to make up for an outage.
final class RenewalExtensions: StateUser {
  let state: StoreState
  private let dates: SparseTable<Customer, [Date]>
  private let outbox: Outbox
  private let billing: SubscriptionBilling

  init(_ state: StoreState, outbox: Outbox, billing: SubscriptionBilling) {
    dates = SparseTable(.extensionDates, blank: [], state.journal)
    (self.state, self.outbox, self.billing) = (state, outbox, billing)
  }

  static func check(days: Int) throws {
    guard (1...90).contains(days) else {
      throw ActionError(.invalidArgument, "an extension takes 1 to 90 days, not \(days)")
    }
  }

  func extend(_ key: SubscriptionKey, days: Int) throws {
    try Self.check(days: days)
    if let obstacle = obstacle(to: key) { throw obstacle }
    let owner = subscriptions[key].owner
    dates[owner] = recentDates(of: owner) + [time.now]
    billing.send(to: key) { $0.extend(days: days, $1) }
  }

  /// Attempts every eligible subscriber of a plan, and reports each failure and then the totals.
  func extendAll(_ productId: String, days: Int, storefronts: [String], requestId: String?) throws {
    try Self.check(days: days)
    let places = try storefronts.map(StorefrontInfo.checked(code:))
    let requestId = requestId ?? ids.nextUUID().word
    var (succeeded, failed) = (0, 0)
    for key in subscriptions.running
    where subscriptions[key].billing.productId == productId && obstacle(to: key) == nil {
      let owner = subscriptions[key].owner
      guard places.isEmpty || places.contains(conditions.storefront(of: owner).countryCode) else {
        continue
      }
      if conditions.isOn(.failsNextExtension, for: owner) {
        failed += 1
        conditions.set(.failsNextExtension, false, for: owner)
        outbox.announce(
          Notice(.renewalExtension, .failure), "gets no extension, and can be extended singly",
          transaction: subscriptions[key].latest)
      } else {
        succeeded += 1
        try extend(key, days: days)
      }
    }
    outbox.announceMassExtension(
      of: productId, in: places, requestId: requestId, succeeded: succeeded, failed: failed)
  }

  func forgetAll() { dates.removeAll() }

  private func obstacle(to key: SubscriptionKey) -> ActionError? {
    let subscription = subscriptions[key]
    guard subscription.state == .active, !history[subscription.latest].isFreeTrial else {
      return ActionError(.notApplicable, "only an active, paid period can be extended")
    }
    guard recentDates(of: subscription.owner).count >= 2 else { return nil }
    let name = customers.name(of: subscription.owner)
    return ActionError(.limitReached, "\(name) has had two extensions in 365 days")
  }

  private func recentDates(of customer: CustomerKey) -> [Date] {
    dates[customer].filter { $0 > time.now - 365 * .day }
  }
}
