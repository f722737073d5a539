import ShopbellSimulator
import ShopbellStore
import Testing

@Suite struct OfferChoiceTests {
  private func shop(_ setup: String) throws -> Shop {
    func plan(_ id: String, _ price: Money, level: Int, _ offers: [CatalogOffer]) -> CatalogProduct
    {
      var plan = CatalogProduct.subscription(
        id, price: price, period: .months(1), group: "g", level: level)
      plan.offers = offers
      return plan
    }
    let catalog = try Catalog(products: [
      plan(
        "gold", "10", level: 1,
        [
          .introductory(.payAsYouGo, price: "1", period: .months(1), periodCount: 3),
          .promotional("half", .payAsYouGo, price: "5", period: .months(1), periodCount: 2),
          .promotional("third", .payAsYouGo, price: "3", period: .months(1)),
          .winBack("small", .payAsYouGo, price: "9", period: .months(1)),
          .winBack("big", .freeTrial, period: .months(3)),
        ]),
      plan(
        "plain", "4", level: 2, [.winBack("middle", .payUpFront, price: "4", period: .months(3))]),
    ])
    return try Shop(setup, catalog: catalog)
  }

  @Test(arguments: [
    ("buy a gold offer=half", ["1", "5", "5", "10", "10"] as [Money]),
    ("buy a gold offer=half; buy a gold offer=third", ["1", "3", "10", "10", "10"]),
    ("buy a plain; buy a gold", ["1", "1", "1", "10", "10"]),
  ])
  func aNewOfferTakesThePlaceOfTheOldAtTheNextRenewal(lines: String, prices: [Money]) throws {
    let shop = try shop("buy a gold; \(lines); advance 4 months")
    #expect(try shop.transactions().map(\.price) == prices)
  }

  @Test func winBackOffersComeBestFirstAndOnlyForPlansOnSale() throws {
    let shop = try shop("buy a plain no-renewal; advance 3 months")
    let ids = {
      try shop.store.account(of: "a").subscriptions[0].renewalInfo.unverifiedPayload
        .eligibleWinBackOfferIds
    }
    #expect(try ids() == ["big", "middle", "small"])
    try shop.run("withdraw gold")
    #expect(try ids() == ["middle"])
    try shop.run("withdraw plain")
    #expect(try ids() == nil)
  }

  @Test(arguments: ["gold", "plain"]) func buyingTheCancelledNextPlanTurnsAutoRenewOn(plan: String)
    throws
  {
    let shop = try shop("buy a gold; buy a \(plan); cancel a gold")
    #expect(
      try shop.only("buy a \(plan)").row == "a DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_ENABLED 1")
    try shop.run("expect a charged 1; advance 1 month; expect a has \(plan)")
  }
}
