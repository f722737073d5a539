import ShopbellStore
import WallpaperPurchases

/// What the payment sheet asks the customer to agree to.
struct PaymentPrompt {
  typealias Confirmation = @Sendable (PaymentPrompt) async -> Bool

  let name: String
  let terms: String
  /// What changes hands today.
  let today: String
  /// Why the customer may not need it.
  var warning: String?

  init(_ product: StoreProduct, due: Money, refund: Money, startsAtRenewal: Bool) {
    name = product.displayName
    terms = Listing(product)?.terms ?? product.displayPrice
    today =
      "Due today: \(product.displayPrice(of: due))."
      + (refund > .zero ? " You get \(product.displayPrice(of: refund)) back." : "")
      + (startsAtRenewal ? " It starts at your next renewal." : "")
  }
}

/// Puts the payment sheet in front of the customer.
@MainActor
protocol PaymentPresenter: AnyObject, Sendable {
  func confirm(_ prompt: PaymentPrompt) async -> Bool
}
