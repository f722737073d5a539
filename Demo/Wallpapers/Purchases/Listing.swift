import ShopbellStore

/// A product as a paywall must show it: the price, the period and what happens next.
package struct Listing: Sendable, Equatable {
  package let item: Merchandise
  package let name: String
  package let price: String
  package let terms: String

  package init?(_ product: StoreProduct) {
    guard let item = Merchandise(productId: product.id) else { return nil }
    self.item = item
    name = product.displayName
    guard let plan = product.subscription else {
      price = product.displayPrice
      terms = "\(product.description). One payment of \(price), and nothing renews."
      return
    }
    let period = plan.period.count == 1 ? "a \(plan.period.unit.rawValue)" : "every \(plan.period)"
    let trial = plan.introductoryOffer.flatMap { $0.mode == .freeTrial ? $0.period : nil }
    let opening = plan.isEligibleForIntroOffer ? trial.map { "Free for \($0), then " } : nil
    price = "\(product.displayPrice) \(period)"
    terms = "\(opening ?? "")\(price). Renews automatically until you cancel."
  }
}
