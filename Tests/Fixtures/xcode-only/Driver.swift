import ShopbellAppCheck

@main struct Driver: AppUnderTest {
  // No rule counts a tip, so its units are free to show a number.
  static let terms: AppTerms = AppTerms(productIds: ["coins"], tips: ["coins"])

  private let shop = Shop()
  private let updates = Task { await finishUpdates() }

  func buy(_ productId: String) {}
  func restore() { shop.start() }
  func granted() -> Granted {
    Granted(units: ["coins": shop.heard == 0 ? shop.lastLine : shop.heard])
  }
}
