import Foundation
import ShopbellSimulator
import ShopbellStore
import Testing

@Suite struct BillingTests {
  @Test func renewalsKeepTheFirstDayAndTheTimeOfDay() throws {
    let shop = try Shop("start 2027-01-31T10:00:00Z; buy a pro.monthly; advance 2 months")
    let all = try shop.transactions()
    let ends = ["2027-02-28T10:00:00Z", "2027-03-31T10:00:00Z", "2027-04-30T10:00:00Z"].map(date)
    #expect(all.map(\.expiresDate) == ends)
    #expect(all.dropFirst().map(\.purchaseDate) == ends.dropLast())
    #expect(all.map(\.transactionReason) == [.purchase, .renewal, .renewal])
    #expect(all.allSatisfy { $0.originalTransactionId == all[0].transactionId })
    #expect(Set(all.map(\.webOrderLineItemId)).count == 3)
    #expect(all.allSatisfy { $0.transactionId.count == 16 })
  }

  @Test func aYearFromALeapDayReturnsToIt() throws {
    let shop = try Shop("start 2028-02-29; buy a pro.yearly; advance 3 years")
    let ends = ["2029-02-28", "2030-02-28", "2031-02-28", "2032-02-29"].map(date)
    #expect(try shop.transactions().map(\.expiresDate) == ends)
  }

  @Test func theClockKeepsItsStartingDayAcrossMonths() throws {
    let shop = try Shop("start 2027-01-31; advance 1 month; advance 0 days; advance 1 month")
    #expect(shop.store.now == date("2027-03-31"))
    try shop.run("advance 1 day; advance 1 month")
    #expect(shop.store.now == date("2027-05-01"))
  }

  @Test func upgradeRefundsTheUnusedTimeAndKeepsTheOriginalId() throws {
    let shop = try Shop("buy a basic.yearly; advance 65 days; buy a pro.monthly")
    let all = try shop.transactions()
    #expect(shop.timeline.items.last?.refunded == "30.00")  // 36.50 × 300 ÷ 365
    #expect(all.map(\.isUpgraded) == [true, false])
    #expect(all[0].expiresDate == date("2028-01-01") && all[0].revocationDate == nil)
    #expect(all[1].expiresDate == date("2027-04-07") && all[1].transactionReason == .purchase)
    #expect(all[1].originalTransactionId == all[0].transactionId)
    #expect(all[1].originalPurchaseDate == date("2027-01-01"))
  }

  @Test func downgradeChangesOnlyTheRenewalInfoAndTurnsAutoRenewOn() throws {
    let shop = try Shop("buy a pro.monthly no-renewal")
    let sent = try shop.only("buy a basic.monthly")
    #expect(sent.transaction?.transactionId == (try shop.transactions()[0].transactionId))
    #expect(sent.renewalInfo?.productId == "pro.monthly")
    #expect(sent.renewalInfo?.autoRenewProductId == "basic.monthly")
    #expect(sent.renewalInfo?.renewalPrice == "4.99" && sent.renewalInfo?.autoRenewStatus == .on)
  }

  @Test func renewalInfoFollowsCancellingAndExpiry() throws {
    let shop = try Shop("buy a pro.monthly")
    let cancelled = try shop.only("cancel a pro.monthly").renewalInfo
    #expect(cancelled?.renewalPrice == nil && cancelled?.currency == nil)
    #expect(cancelled?.isInBillingRetryPeriod == nil)
    let expired = try shop.only("advance 1 year")
    #expect(expired.date == date("2027-02-01") && expired.renewalInfo?.renewalDate == expired.date)
    #expect(expired.renewalInfo?.expirationIntent?.rawValue == 1)
    #expect(expired.renewalInfo?.isInBillingRetryPeriod == false)
  }

  @Test(arguments: [(60, "2027-01-01"), (61, "2027-04-03")])
  func aGapOverSixtyDaysStartsANewRun(gap: Int, start: String) throws {
    let shop = try Shop("buy a pro.monthly no-renewal; advance 1 month; advance \(gap) days")
    #expect(
      try shop.only("buy a pro.monthly").renewalInfo?.recentSubscriptionStartDate == date(start))
  }

  @Test(arguments: [
    (3, "pro.monthly", "2027-02-04"), (16, "pro.monthly", "2027-02-17"),
    (28, "pro.monthly", "2027-03-01"), (3, "news.weekly", "2027-01-07"),
    (16, "news.weekly", "2027-01-10"), (28, "news.weekly", "2027-01-10"),
  ])
  func graceLastsAtMostSixDaysOnAWeeklyPlan(days: Int, plan: String, end: String) throws {
    let shop = try Shop("grace \(days) days; buy a \(plan); fail-billing")
    let sent = try shop.run("advance 4 months")
    try #require(sent.count == 3)
    #expect(sent[0].renewalInfo?.gracePeriodExpiresDate == date(end))
    #expect(sent[0].renewalInfo?.isInBillingRetryPeriod == true)
    #expect(sent[0].transaction?.expiresDate == sent[0].date)
    #expect(sent[1].date == date(end))
    #expect(sent[2].date == sent[0].date + 60 * 86_400)
    #expect(sent[2].renewalInfo?.expirationIntent?.rawValue == 2)
    #expect(sent[2].renewalInfo?.autoRenewStatus == .off)
  }

  @Test func paidOnlyGraceSkipsTheEndOfATrial() throws {
    let shop = try Shop("grace 16 days paid-only; buy a news.weekly; fail-billing")
    #expect(try shop.only("advance 3 days").row == "a DID_FAIL_TO_RENEW 3")
  }

  @Test(arguments: [(10, "2027-02-01", "2027-03-01"), (20, "2027-02-21", "2027-03-21")])
  func recoveryKeepsTheBillingDateOnlyInsideGrace(days: Int, start: String, end: String) throws {
    let shop = try Shop("grace 16 days; buy a pro.monthly; fail-billing a; advance 1 month")
    try shop.run("advance \(days) days")
    let recovered = try shop.only("fix-billing a").transaction
    #expect(recovered?.purchaseDate == date(start) && recovered?.expiresDate == date(end))
  }

  @Test func cancellingInGraceEndsItAtOnce() throws {
    let shop = try Shop("grace 16 days; buy a pro.monthly; fail-billing a; advance 32 days")
    #expect(try shop.run("cancel a pro.monthly").last?.row == "a EXPIRED/VOLUNTARY 2")
    #expect(try shop.store.account(of: "a").access == [])
  }

  @Test(arguments: [
    ("pro.monthly", "14.99", false), ("pro.monthly", "15.00", true),
    ("basic.monthly", "9.99", false),
    ("team.monthly", "19.00", false), ("basic.yearly", "86.50", false),
    ("basic.yearly", "86.51", true),
  ])
  func consentIsNeededAboveBothThresholds(plan: String, price: String, isNeeded: Bool) throws {
    let sent = try Shop("buy a \(plan)").only("raise-price \(plan) \(price)")
    #expect(sent.renewalInfo?.priceIncreaseStatus?.rawValue == (isNeeded ? 0 : 1))
  }

  @Test func aSecondRiseWithinAYearNeedsConsentAndACutNeedsNothing() throws {
    let shop = try Shop("buy a pro.monthly; raise-price pro.monthly 10.49; advance 11 months")
    #expect(try shop.only("raise-price pro.monthly 10.99").subtype == .pending)
    #expect(try shop.run("price pro.monthly 5").isEmpty)
    #expect(try shop.only("advance 1 month").transaction?.price == "5")
  }

  @Test(arguments: [(60, "9.99"), (61, "12.00")] as [(Int, Money)])
  func aKeptPriceSurvivesALapseOfSixtyDays(gap: Int, price: Money) throws {
    let shop = try Shop("buy a pro.monthly no-renewal; price pro.monthly 12; advance 1 month")
    #expect(try shop.only("advance \(gap) days; buy a pro.monthly").transaction?.price == price)
  }

  @Test(
    arguments: [
      ("buy a basic.monthly; raise-price basic.monthly 50; advance 1 month", "4.99"),
      ("buy a basic.monthly; price basic.monthly 50; advance 1 month", "4.99"),
      ("buy a basic.monthly; price basic.monthly 3; advance 1 month", "3"),
      ("raise-price pro.monthly 50; renew a pro.monthly", "9.99"),
    ] as [(String, Money)])
  func nobodyPaysARiseThatTheyDidNotAgreeTo(lines: String, price: Money) throws {
    #expect(try Shop("buy a pro.monthly; \(lines)").transactions().last?.price == price)
  }

  @Test(arguments: ["buy a pro.monthly", "refund a basic.yearly"])
  func moneyGoesBackInTheCurrencyThatWasPaid(line: String) throws {
    let shop = try Shop("buy a basic.yearly; storefront a JPN; \(line)")
    #expect(shop.timeline.items.filter { $0.refunded > .zero }.map(\.currency) == ["USD"])
  }

  @Test func extensionMovesTheEndAndHasLimits() throws {
    let shop = try Shop("buy a pro.monthly; redeem b WELCOME")
    #expect(
      try shop.only("extend a pro.monthly 9 days").transaction?.expiresDate == date("2027-02-10"))
    #expect(throws: ActionError.self) {
      try shop.store.perform(.extend("a", "pro.monthly", days: 91))
    }
    #expect(shop.refusal("extend b pro.monthly 1 day")?.code == .notApplicable)
    try shop.run("extend a pro.monthly 1 day; advance 364 days")
    #expect(shop.refusal("extend a pro.monthly 1 day")?.code == .limitReached)
    try shop.run("advance 1 day; extend a pro.monthly 1 day")
  }

  @Test func refundMarksTheTransactionAndItsReversalClearsTheMark() throws {
    let shop = try Shop("buy a coins quantity=4; advance 1 day")
    let refunded = try shop.only("refund a coins percent=25 app-issue").transaction
    #expect(refunded?.price == "3.96" && shop.timeline.items.last?.refunded == "0.99")
    #expect(refunded?.revocationDate == date("2027-01-02"))
    #expect(refunded?.revocationReason?.rawValue == 1 && refunded?.revocationPercentage == 25_000)
    #expect(refunded?.revocationType?.rawValue == "REFUND_PRORATED")
    let reversed = try shop.only("reverse-refund a coins").transaction
    #expect(reversed?.revocationDate == nil && reversed?.revocationPercentage == nil)
  }

  @Test func refundOfAPastPeriodCarriesThatPeriodAndTheCurrentRenewalInfo() throws {
    let sent = try Shop("buy a pro.monthly; advance 2 months").only("refund a pro.monthly nth=2")
    #expect(sent.transaction?.purchaseDate == date("2027-02-01"))
    #expect(sent.renewalInfo?.renewalDate == date("2027-04-01"))
  }

  @Test func aRefundedUnlockCanBeBoughtAgainAndIsThenNotReversible() throws {
    let shop = try Shop("buy a unlock; refund a unlock; buy a unlock; expect a charged 39.98")
    #expect(shop.refusal("reverse-refund a unlock")?.code == .notApplicable)
  }
}
