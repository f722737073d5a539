import ShopbellStoreKit
import ShopbellTesting
import Testing

@MainActor @Suite(.storeKit(catalog, start: start)) struct SKProductTests {
  let watcher = QueueWatcher(isAdded: false)

  func products(_ ids: String...) async throws -> [SKProduct] {
    try await watcher.start(SKProductsRequest(productIdentifiers: Set(ids)))
    return try #require(watcher.response).products
  }

  @Test func aRequestAnswersOnceAndListsUnknownIds() async throws {
    let request = SKProductsRequest(productIdentifiers: ["unlock", "nothing", "coins"])
    #expect(try await watcher.start(request) == ["products", "request finished"])
    #expect(watcher.response?.products.map(\.productIdentifier) == ["coins", "unlock"])
    #expect(watcher.response?.invalidProductIdentifiers == ["nothing"])
    #expect(try await watcher.start(request).isEmpty)
  }

  @Test func aRequestCanFailOrBeCancelled() async throws {
    let cancelled = SKProductsRequest(productIdentifiers: ["coins"])
    cancelled.delegate = watcher
    cancelled.start()
    cancelled.cancel()
    #expect(try await watcher.heard().isEmpty)

    try await store.perform(.injectError(.loadProducts, .network))
    #expect(
      try await watcher.start(SKProductsRequest(productIdentifiers: ["coins"])) == [
        "request failed"
      ])
    #expect((watcher.error as? SKError)?.userInfo[NSUnderlyingErrorKey] is URLError)
  }

  @Test func aSubscriptionDescribesItsTermsAndDiscounts() async throws {
    let plan = try await products("pro.monthly")[0]
    #expect(plan.price.decimalValue == Decimal(string: "9.99"))
    #expect(plan.subscriptionPeriod?.unit.rawValue == 2)
    #expect(plan.subscriptionPeriod?.numberOfUnits == 1 && plan.subscriptionGroupIdentifier != nil)
    #expect(plan.discounts.map(\.identifier) == ["half-price"])
    #expect(plan.discounts.map(\.type) == [.subscription])
    #expect(plan.discounts.map(\.paymentMode) == [.payAsYouGo])
    #expect(try await products("coins")[0].subscriptionPeriod == nil)
  }

  @Test func thePriceLocaleHasTheStorefrontsCurrency() async throws {
    try store.simulator.run("storefront alice DEU")
    let plan = try await products("pro.monthly")[0]
    let formatter = NumberFormatter()
    (formatter.numberStyle, formatter.locale) = (.currency, plan.priceLocale)
    #expect(formatter.string(from: plan.price) == "€9.99")
    #expect(plan.priceLocale.currency?.identifier == "EUR")
  }

  @Test func aSubclassCanStandInForAProduct() async throws {
    final class Coins: SKProduct, @unchecked Sendable {
      override var productIdentifier: String { "coins" }
    }
    let copy = SKPayment(product: Coins()).mutableCopy() as? SKMutablePayment
    SKPaymentQueue.default().add(try #require(copy))
    _ = try await watcher.heard()
    #expect(try account.transactions.map(\.productId) == ["coins"])
  }

  @Test func promotionChoicesOutliveALaunchAndShowInStoreKit2() async throws {
    let controller = SKProductStorePromotionController.default()
    let all = try await products("coins", "unlock")
    try await controller.update(promotionOrder: all.reversed())
    controller.update(storePromotionVisibility: .hide, for: all[0])
    try await store.relaunch()
    #expect(try await controller.promotionOrder().map(\.productIdentifier) == ["unlock", "coins"])
    #expect(try await controller.promotionVisibility(for: all[1]) == .default)
    var fetched: SKProductStorePromotionVisibility?
    controller.fetchStorePromotionVisibility(for: all[0]) { visibility, _ in fetched = visibility }
    try await store.settle()
    #expect(fetched == .hide)
    #expect(try await Product.PromotionInfo.currentOrder.last?.visibility == .hidden)
  }
}
