import Foundation
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct ControlTests {
  private func shop(with settings: CatalogSettings, _ setup: String = "") throws -> Shop {
    try Shop(setup, catalog: Catalog(products: sampleCatalog.products, settings: settings))
  }

  @Test func theCatalogsSwitchesStartOnAndResetBringsThemBack() throws {
    let asking = try shop(with: CatalogSettings(askToBuy: true), "ask-to-buy off; buy a coins")
    try asking.run("reset; buy a unlock; expect a charged 0.99")
    #expect(try asking.store.account(of: "a").awaitingApproval.map(\.productId) == ["unlock"])

    let interrupting = try shop(with: CatalogSettings(interruptsPurchases: true), "buy a unlock")
    #expect(try interrupting.only("resolve").row == "a ONE_TIME_CHARGE")

    let settings = CatalogSettings(failsRenewals: true, hasGracePeriod: true)
    let failed = try shop(with: settings, "buy a pro.monthly").only("advance 1 month")
    #expect(failed.renewalInfo?.gracePeriodExpiresDate == date("2027-02-17"))
  }

  @Test func askToBuyLapsesAtTwentyFourHours() throws {
    let shop = try Shop("ask-to-buy on; buy a unlock; buy b unlock; advance 86399 seconds")
    try shop.run("approve a unlock; advance 1 second")
    #expect(shop.refusal("approve b unlock")?.code == .notFound)
  }

  @Test func idsKeepCountingAfterAClear() throws {
    let shop = try Shop("buy a pro.monthly")
    let first = try #require(Int(shop.transactions()[0].transactionId))
    #expect(try shop.run("clear; advance 1 year").isEmpty)
    #expect(try shop.only("buy a pro.monthly").row == "a SUBSCRIBED/INITIAL_BUY 1")
    #expect(try shop.transactions().map(\.transactionId) == ["\(first + 1)"])
  }

  @Test func forcedRenewalEndsThePeriodAndClearsAPendingRise() throws {
    let shop = try Shop("buy a pro.monthly no-renewal; ask-consent a pro.monthly; advance 9 days")
    let info = try shop.only("renew a pro.monthly").renewalInfo
    #expect(info?.autoRenewStatus == .on && info?.priceIncreaseStatus == nil)
    #expect(try shop.transactions().map(\.expiresDate) == ["2027-01-10", "2027-02-10"].map(date))
  }

  @Test func aBackdatedPurchaseRenewsUntilNowOrCancelsAtOnce() throws {
    let shop = try Shop(
      "buy a pro.monthly date=2026-10-15; buy b pro.monthly date=2026-10-15 no-renewal")
    #expect(
      try shop.transactions("a").map(\.purchaseDate)
        == ["2026-10-15", "2026-11-15", "2026-12-15"].map(date))
    try shop.run("expect b status pro.monthly expired; expect b charged 9.99")
    #expect(shop.store.now == date("2027-01-01"))
    #expect(shop.refusal("buy a pro.monthly date=2026-12-01")?.code == .notApplicable)
  }

  @Test func aTokenReachesTheCurrentPeriodAndLaterOnes() throws {
    let token = UUID()
    let shop = try Shop("buy a pro.monthly; advance 1 month; set-token a pro.monthly \(token)")
    try shop.run("advance 1 month")
    #expect(try shop.transactions().map(\.appAccountToken) == [nil, token, token])
  }

  @Test func storefrontAndLocaleShapeProductsAndTransactions() throws {
    let shop = try Shop("storefront a DEU; locale a de; storefront b AUS; buy b coins")
    let coins = try shop.store.device(for: "a").products(for: ["coins"])[0]
    #expect(coins.displayName == "100 Münzen" && coins.displayPrice == "0,99\u{A0}€")
    let bought = try shop.transactions("b")[0]
    #expect([bought.storefront, bought.storefrontId, bought.currency] == ["AUS", "143460", "AUD"])
  }

  @Test(arguments: SimulatedCall.allCases.filter { $0 != .verification })
  func anInjectedErrorFailsItsCallAlone(call: SimulatedCall) async throws {
    let shop = try Shop("buy a unlock; inject-error \(call.rawValue) network")
    let (device, id) = (try shop.store.device(for: "a"), try shop.transactions()[0].transactionId)
    let calls: [SimulatedCall: () async throws -> Void] = [
      .loadProducts: { _ = try device.products(for: ["coins"]) },
      .purchase: { _ = try await device.purchase(Payment(productId: "coins")) { _ in true } },
      .sync: { _ = try device.restore() },
      .subscriptionStatus: { _ = try device.subscriptions() },
      .appTransaction: { _ = try device.appTransaction() },
      .manageSubscriptions: { _ = try device.manageSubscriptions() },
      .refundRequest: { try device.requestRefund(transactionId: id) },
      .offerCodeRedeem: { try device.redeem(code: "WELCOME") },
    ]
    for (other, make) in calls where other != call { try await make() }
    let error = await #expect(throws: PaymentError.self) { try await calls[call]?() }
    #expect(error?.code == .network)
    try shop.run("inject-error \(call.rawValue) off")
    try await calls[call]?()
  }

  @Test func anEmptyPriceLoadsAndSaysWhyItCannotBeSold() throws {
    var free = CatalogProduct.consumable("odd", price: "1")
    free.price = nil
    let refusal = try Shop(catalog: Catalog(products: [free])).refusal("buy a odd")
    #expect(refusal?.reason == "odd cannot be sold: its price in the catalog is empty")
  }

  @Test(arguments: ["101 years", "1201 months", "36600 days", "9223372036854775807 seconds"])
  func anAdvanceBeyondAHundredYearsIsRefused(span: String) throws {
    let shop = try Shop("buy a news.weekly")
    #expect(shop.refusal("advance \(span)")?.code == .limitReached)
    #expect(shop.store.now == date("2027-01-01"))
  }

  @Test func aLongAdvanceReportsItsProgress() throws {
    let (shop, moves) = (try Shop("buy a news.weekly"), Log<ClockMoved>())
    let token = shop.store.center.observe(ClockMoved.self) { moves.append($0) }
    try shop.run("advance 10 years")
    token.cancel()
    #expect(moves.items.count > 1 && moves.items.map(\.now) == moves.items.map(\.now).sorted())
    #expect(moves.items.last?.now == date("2037-01-01"))
  }

  @Test(arguments: [("run-clock", 30), ("run-clock 1 minute", 15)])
  func theClockRunsOnlyOnRequest(line: String, days: Int) throws {
    let real = try StoreSimulator(catalog: sampleCatalog)
    let catalog = try Catalog(products: [], settings: CatalogSettings(monthLength: .seconds(30)))
    let store = try StoreSimulator(catalog: catalog, realClock: real.clock)
    try real.perform(.advance(by: .hours(1)))
    try store.run(line)
    try real.perform(.advance(by: .seconds(10)), .advance(by: .seconds(20)))
    try store.perform(.stopClock)
    try real.perform(.advance(by: .hours(1)))
    #expect(store.now == date("2027-01-01") + Double(days) * 86_400)
  }

  @Test func aHandlerMayActOnTheStore() throws {
    let store = try StoreSimulator(catalog: sampleCatalog)
    let token = store.center.observe(IssuedNotification.self) { sent in
      if sent.type == .consumptionRequest { try? store.perform(.refund("a", "unlock")) }
    }
    try store.perform(.buy("a", "unlock"), .requestRefund("a", "unlock"))
    token.cancel()
    #expect(try store.account(of: "a").refunded == "19.99")
  }
}
