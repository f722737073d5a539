import ShopbellAppCheck

/// Does for `check-app` what the views of exercise 10's app would do.
@main struct Driver: AppUnderTest {
  private let shop = Shop.shared

  func buy(_ productId: String) async throws { try await shop.buy(productId) }
  func restore() async throws { try await shop.restore() }

  func granted() -> Granted {
    Granted(access: shop.isPro ? ["pro"] : [], units: ["coins": shop.coins / 100])
  }
}
