import Foundation
import ShopbellStore

/// The controls of Xcode's test store that no action matches, for the customer of one device.
///
/// There a switch affects only later purchases, and each one that was held up is resolved singly.
package struct XcodeControls: Sendable {
  private let device: SimulatedDevice
  private let customer: CustomerKey

  package init(_ device: SimulatedDevice) {
    (self.device, customer) = (device, device.key.customer)
  }

  /// The test conditions as they stand.
  package func settings() throws -> CatalogSettings { try device.transact(settings(in:)) }

  package func changeSettings(_ change: (inout CatalogSettings) throws -> Void) throws {
    try device.transact { store in
      let (conditions, old) = (store.state.conditions, settings(in: store))
      var new = old
      try change(&new)
      try conditions.setLocale(new.locale, for: nil)
      conditions.showsDialogs = !new.disablesDialogs
      conditions.set(.askToBuy, new.askToBuy, for: nil)
      conditions.set(.interruptsPurchases, new.interruptsPurchases, for: nil)
      conditions.set(.failsBilling, new.failsRenewals, for: nil)
      for call in SimulatedCall.allCases { conditions.inject(new.injectedErrors[call], into: call) }
      if new.hasGracePeriod != old.hasGracePeriod {
        try conditions.setGrace(days: new.hasGracePeriod ? 16 : nil, paidOnly: false)
      }
      if new.storefront != old.storefront {
        store.checkout.move(nil, to: new.storefront.countryCode)
      }
    }
  }

  /// Periods that are running keep their end.
  package func shortenPeriods(to periods: ShortenedPeriods?) throws {
    try device.transact { $0.state.time.shortenPeriods(to: periods) }
  }

  /// Performs a purchase, and returns the customer's newest transaction for one of some products.
  package func perform(_ purchase: StoreAction, returningLatestOf productIds: [String]) throws
    -> Signed<TransactionInfo>?
  {
    try device.transact { store in
      try store.perform(purchase)
      return store.accounts.transactions(of: customer)
        .last { productIds.contains(store.state.history[$0].productId) }
        .map(store.deliveries.transaction)
    }
  }

  /// Completes one interrupted purchase, whether or not later ones are interrupted.
  package func resolvePurchase(of productId: String) throws {
    try device.transact { store in
      for order in store.state.heldOrders.take(productId, of: customer) {
        try store.checkout.sell(order, to: customer)
      }
    }
  }

  /// Drops a purchase that is interrupted or waits for approval.
  package func dropPurchase(of productId: String) throws {
    try device.transact { _ = $0.state.heldOrders.take(productId, of: customer) }
  }

  /// Has an active subscription fall due now, so that its renewal can fail.
  package func bringRenewalForward(inGroup groupId: String) throws {
    try device.transact { store in
      guard let key = store.state.subscriptions.own(of: customer, inGroup: groupId) else { return }
      store.billing.send(to: key) { $0.state == .active ? $0.fallDueNow($1) : nil }
    }
  }

  /// Lets the failed renewal in one group succeed, whether or not later ones fail.
  package func resolveRenewal(inGroup groupId: String) throws {
    try device.transact { store in
      let subscriptions = store.state.subscriptions
      guard let key = subscriptions.own(of: customer, inGroup: groupId),
        subscriptions[key].isRetrying
      else { return }
      store.billing.send(to: key) { $0.retryCard($1) }
    }
  }

  private func settings(in store: StoreRules) -> CatalogSettings {
    let conditions = store.state.conditions
    return CatalogSettings(
      storefront: conditions.storefront(of: customer), locale: conditions.locale(of: customer),
      askToBuy: conditions.isOn(.askToBuy, for: customer),
      disablesDialogs: !conditions.showsDialogs,
      interruptsPurchases: conditions.isOn(.interruptsPurchases, for: customer),
      failsRenewals: conditions.isOn(.failsBilling, for: customer),
      hasGracePeriod: conditions.graceDays(afterFreePeriod: false) != nil,
      injectedErrors: SimulatedCall.allCases.reduce(into: [:]) {
        $0[$1] = conditions.injectedError(for: $1)?.code
      })
  }
}
