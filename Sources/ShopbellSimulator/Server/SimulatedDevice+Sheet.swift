import ShopbellStore

extension SimulatedDevice {
  /// The sheet that a payment would show, for an app that cannot be the sheet's delegate because
  /// it is in another process.
  package func sheet(for payment: Payment) throws -> PaymentSheet? {
    let order = Order(payment: payment, device: key.device, isAwaited: true)
    return try call { $0.sheet(for: order, of: key.customer) }
  }

  /// Makes the change of storefront that was set for the middle of the next purchase, if any.
  package func moveAtCheckout() throws -> StorefrontInfo? {
    try call { state in
      let before = state.storefront(of: key.customer)
      let after = state.storefrontAtCheckout(of: key.customer)
      return after == before ? nil : after
    }
  }
}
