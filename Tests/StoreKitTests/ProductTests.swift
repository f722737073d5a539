import ShopbellStoreKit
import ShopbellTesting
import Testing

@Suite(.storeKit(catalog, start: start)) struct ProductTests {
  @Test func productsComeFromTheFileAndUnknownIdsAreLeftOut() async throws {
    let products = try await StoreKit.Product.products(for: [
      "coins", "nope", "unlock", "pass", "coins",
    ])
    #expect(products.map(\.type) == [.consumable, .nonConsumable, .nonRenewable])
    #expect(products.map(\.displayPrice) == ["$0.99", "$19.99", "$2.99"])
    #expect(products.map(\.isFamilyShareable) == [false, true, false])
    #expect(products[0].displayName == "100 Coins")
    #expect(products[0].subscription == nil)
  }

  @Test func pricesFollowTheStorefront() async throws {
    let moves = await Listener { Storefront.updates }
    try await store.perform(.storefront(code: "DEU"), .locale(identifier: "de_DE"))
    let plan = try await product("basic.yearly")
    #expect((plan.price / 10).formatted(plan.priceFormatStyle) == "3,65\u{A0}€")
    #expect(await Storefront.current?.countryCode == "DEU")
    #expect(await moves.heard.map(\.countryCode) == ["DEU"])
  }

  @Test func aSubscriptionDescribesItsTermsAndOffers() async throws {
    let pro = try #require(try await product("pro.monthly").subscription)
    #expect(
      pro.subscriptionGroupID == "1001" && pro.groupDisplayName == "Plans" && pro.groupLevel == 1)
    #expect(pro.subscriptionPeriod == .monthly)
    #expect(pro.promotionalOffers.map(\.id) == ["half-price"])
    #expect(pro.winBackOffers.map(\.paymentMode) == [.payUpFront])
    let intro = try #require(try await product("news.monthly").subscription?.introductoryOffer)
    #expect(intro.type == .introductory && intro.paymentMode == .payAsYouGo)
    #expect(intro.displayPrice == "$0.99" && intro.periodCount == 3 && intro.period.unit == .month)
  }

  @Test func anIntroductoryOfferIsGivenOncePerGroup() async throws {
    let yearly = try #require(try await product("news.yearly").subscription)
    #expect(await yearly.isEligibleForIntroOffer)
    let trial = try await buy("news.weekly")
    #expect(trial.offer?.paymentMode == .freeTrial && trial.offer?.period == .everyThreeDays)
    #expect(trial.price == 0)
    #expect(await !yearly.isEligibleForIntroOffer)
    #expect(await Product.SubscriptionInfo.isEligibleForIntroOffer(for: "unknown"))
  }

  @Test func optionsReachTheTransaction() async throws {
    let token = UUID()
    let coins = try await buy("coins", .quantity(3), .appAccountToken(token))
    #expect(coins.purchasedQuantity == 3 && coins.appAccountToken == token)
    #expect(coins.price == Decimal(string: "2.97") && coins.currency?.identifier == "USD")
  }

  @Test func lapsedSubscribersCanUseOffers() async throws {
    let terms = try #require(try await product("pro.monthly").subscription)
    try await buy("pro.monthly")
    try store.simulator.perform(.cancel("alice", "pro.monthly"), .advance(by: .months(3)))
    #expect(
      try await terms.status[0].renewalInfo.payloadValue.eligibleWinBackOfferIDs == ["come-back"])
    #expect(
      try await buy("pro.monthly", .winBackOffer(terms.winBackOffers[0])).offerType == .winBack)
    try store.simulator.perform(.expire("alice", "pro.monthly"))
    let signature = Product.SubscriptionOffer.Signature(
      keyID: "key", nonce: UUID(), timestamp: 0, signature: Data())
    let offer = Product.PurchaseOption.promotionalOffer(offerID: "half-price", signature: signature)
    #expect(try await buy("pro.monthly", offer).offerID == "half-price")
  }

  @Test func backingOutIsAResultAndNotAnError() async throws {
    try await store.perform(.cancelNextPurchase("alice"))
    guard case .userCancelled = try await product("coins").purchase() else {
      throw CancellationError()
    }
    #expect(await productIDs(Transaction.all).isEmpty)
  }

  @Test func refusalsBecomeStoreKitsErrors() async throws {
    await #expect(throws: Product.PurchaseError.invalidQuantity) {
      try await buy("coins", .quantity(11))
    }
    try await store.perform(.storefront("alice", code: "DEU", duringPurchase: true))
    let moved = await #expect(throws: StoreKitError.self) {
      try await buy("coins", .onStorefrontChange { _ in false })
    }
    #expect("\(moved!)" == "notAvailableInStorefront")

    #expect(AppStore.canMakePayments)
    try await store.perform(.payments(isOn: false), .injectError(.sync, .network))
    #expect(!AppStore.canMakePayments)
    await #expect(throws: Product.PurchaseError.purchaseNotAllowed) { try await buy("coins") }
    let offline = await #expect(throws: StoreKitError.self) { try await AppStore.sync() }
    #expect("\(offline!)".hasPrefix("networkError"))
  }

  @Test func aPromotedProductArrivesAsAnIntent() async throws {
    let intents = await Listener { PurchaseIntent.intents }
    try await store.perform(.promote("alice", "unlock"))
    #expect(await intents.heard.map(\.product.id) == ["unlock"])
  }

  @Test func theAppTransactionNamesTheApp() async throws {
    let app = try await AppTransaction.shared.payloadValue
    #expect(app.bundleID == "com.example.app" && app.environment == .xcode)
  }
}
