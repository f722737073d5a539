import ShopbellStore

/// Turning auto-renew off and on.
extension StoreState {
  mutating func cancel(_ key: SubscriptionKey) throws {
    guard subscriptions[key].billing.autoRenews else {
      throw ActionError(.notApplicable, "auto-renew is already off")
    }
    turnAutoRenewOff(key)
  }

  /// Access runs to the end of the paid period. In grace or retry, that has already come.
  mutating func turnAutoRenewOff(_ key: SubscriptionKey) {
    let billing = subscriptions[key].billing
    subscriptions[key].billing.autoRenews = false
    // Apple gives no subtype to a cancellation that follows a price notice.
    announce(
      Notice(.didChangeRenewalStatus, billing.priceRise == nil ? .autoRenewDisabled : nil),
      "turns off auto-renew of \(billing.productId)", subscription: key)
    if subscriptions[key].isRetrying { expire(key, because: .cancelled) }
  }

  mutating func resume(_ key: SubscriptionKey) throws {
    let billing = subscriptions[key].billing
    guard !billing.autoRenews else { throw ActionError(.notApplicable, "auto-renew is already on") }
    subscriptions[key].billing.autoRenews = true
    announce(
      Notice(.didChangeRenewalStatus, .autoRenewEnabled),
      "turns on auto-renew of \(billing.productId)", subscription: key)
  }
}
