import ShopbellSimulator
import ShopbellStore
import Testing

@Suite struct OfferTests {
  @Test(
    arguments: [
      ("news.weekly", "FREE_TRIAL", "P3D", "2027-01-04", ["0", "1.99"]),
      ("news.monthly", "PAY_AS_YOU_GO", "P3M", "2027-02-01", ["0.99", "0.99", "0.99", "5.99"]),
      ("news.yearly", "PAY_UP_FRONT", "P6M", "2027-07-01", ["9.99", "49.99"]),
    ] as [(String, String, String, String, [Money])])
  func introductoryOfferRunsAndThenTheStandardPrice(
    plan: String, mode: String, length: String, firstEnd: String, prices: [Money]
  ) throws {
    let all = try Shop("buy a \(plan); advance 6 months").transactions()
    #expect(all.prefix(prices.count).map(\.price) == prices)
    #expect(all[0].offerType?.rawValue == 1 && all[0].offerIdentifier == nil)
    #expect(all[0].offerDiscountType?.rawValue == mode && all[0].offerPeriod == length)
    #expect(all[0].expiresDate == date(firstEnd))
    #expect(all[prices.count - 1].offerType == nil)
  }

  @Test func introEligibilityIsPerGroupAndOpenToTheLapsedWhoNeverUsedIt() throws {
    let catalog = try Catalog(products: [
      .subscription("plain", price: "1", period: .months(1), group: "g", level: 2),
      .subscription(
        "trial", price: "5", period: .months(1), group: "g", offers: [.freeTrial(.weeks(1))]),
      .subscription(
        "other", price: "5", period: .months(1), group: "h", offers: [.freeTrial(.weeks(1))]),
    ])
    let shop = try Shop("buy a plain; buy b plain no-renewal; advance 1 month", catalog: catalog)
    #expect(try shop.only("buy a trial").transaction?.offerType == nil)
    #expect(try shop.only("buy b trial").transaction?.offerType == .introductory)
    #expect(try shop.only("buy b other").transaction?.offerType == .introductory)
    try shop.run("expire b trial")
    #expect(try shop.only("buy b trial").transaction?.offerType == nil)
  }

  @Test func anOfferOnTheCurrentPlanShowsInTheRenewalInfoFirst() throws {
    let shop = try Shop("buy a pro.monthly")
    let sent = try shop.only("buy a pro.monthly offer=half-price")
    #expect(sent.transaction?.offerType == nil)
    #expect(sent.renewalInfo?.offerType?.rawValue == 2 && sent.renewalInfo?.renewalPrice == "4.99")
    let renewed = try shop.only("advance 1 month").transaction
    #expect(renewed?.offerIdentifier == "half-price" && renewed?.offerPeriod == "P2M")
  }

  @Test(arguments: [
    ("30 days", false), ("1 month", true), ("24 months", true), ("25 months", false),
  ])
  func winBackIsForThoseLapsedOneToTwentyFourMonths(lapse: String, isEligible: Bool) throws {
    let shop = try Shop("start 2026-12-01; buy a pro.monthly no-renewal; advance 1 month")
    try shop.run("advance \(lapse)")
    let info = try shop.store.account(of: "a").subscriptions[0].renewalInfo.unverifiedPayload
    #expect(info.eligibleWinBackOfferIds == (isEligible ? ["come-back"] : nil))
    if isEligible {
      #expect(
        try shop.only("buy a pro.monthly offer=come-back").transaction?.offerType?.rawValue == 4)
    } else {
      #expect(shop.refusal("buy a pro.monthly offer=come-back")?.paymentCode == .ineligibleForOffer)
    }
  }

  @Test func winBackNeedsPaidTime() throws {
    let shop = try Shop("redeem a WELCOME; cancel a pro.monthly; advance 3 months")
    #expect(shop.refusal("buy a pro.monthly offer=come-back")?.paymentCode == .ineligibleForOffer)
  }

  @Test func aStackableCodeFollowsTheIntroductoryOffer() throws {
    let all = try Shop("redeem a READER; advance 17 days").transactions()
    #expect(all.map(\.offerType?.rawValue) == [1, 3, nil])
    #expect(all[1].offerIdentifier == "READER")
  }

  @Test func unknownOffersAndCodesAreRefused() throws {
    let store = try Shop().store
    for action in [StoreAction.buy("a", "pro.monthly", offer: "WELCOME"), .redeem("a", code: "NO")]
    {
      let error = #expect(throws: ActionError.self) { try store.perform(action) }
      #expect(error?.paymentCode == .invalidOfferId)
    }
  }

  @Test func aPriceRiseWaitsForTheOfferToEnd() throws {
    let shop = try Shop("buy a news.monthly; buy b news.monthly; raise-price news.monthly 20")
    let sent = try shop.run("accept-price b news.monthly; advance 3 months").suffix(2)
    #expect(sent.map(\.row) == ["a EXPIRED/PRICE_INCREASE 2", "b DID_RENEW 1"])
    #expect(sent.map(\.date) == [date("2027-04-01"), date("2027-04-01")])
    #expect(sent.last?.transaction?.price == "20")
  }
}
