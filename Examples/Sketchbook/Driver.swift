import ShopbellAppCheck

@main struct Driver: AppUnderTest {
  static let terms: AppTerms = AppTerms(features: ["pro": ["pro.monthly", "pro.lifetime"]])

  private let shop = Shop.shared

  func buy(_ productId: String) async throws { try await shop.buy(productId) }
  func restore() async throws { try await shop.restore() }

  func granted() -> Granted {
    Granted(
      access: shop.isPro ? ["pro"] : [], units: ["ink": shop.wallet.ink / Wallet.dropsInBottle])
  }
}
