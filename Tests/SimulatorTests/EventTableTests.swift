import ShopbellSimulator
import ShopbellStore
import Testing

/// Apple's table of events and notifications, row by row.
/// Statuses: 1 active, 2 expired, 3 billing retry, 4 grace, 5 revoked.
@Suite struct EventTableTests {
  static let pro = "buy a pro.monthly"
  static let lapsed = "buy a pro.monthly no-renewal; advance 2 months"
  static let failing = "buy a pro.monthly; fail-billing a"
  static let steepRise = "buy a pro.monthly; raise-price pro.monthly 19.99"

  static let rows: [(given: String, when: String, then: [String])] = [
    ("", "buy a coins", ["a ONE_TIME_CHARGE"]),
    ("", "buy a unlock", ["a ONE_TIME_CHARGE"]),
    ("", "buy a pass", ["a ONE_TIME_CHARGE"]),
    ("buy a unlock", "share a b", ["b ONE_TIME_CHARGE"]),
    ("", pro, ["a SUBSCRIBED/INITIAL_BUY 1"]),
    ("", "buy a news.weekly", ["a SUBSCRIBED/INITIAL_BUY 1"]),
    ("", "redeem a WELCOME", ["a SUBSCRIBED/INITIAL_BUY 1"]),
    ("share a b", pro, ["a SUBSCRIBED/INITIAL_BUY 1", "b SUBSCRIBED/INITIAL_BUY 1"]),
    (lapsed, "buy a basic.yearly", ["a SUBSCRIBED/RESUBSCRIBE 1"]),
    (lapsed, "\(pro) offer=half-price", ["a SUBSCRIBED/RESUBSCRIBE 1"]),
    (lapsed, "\(pro) offer=come-back", ["a SUBSCRIBED/RESUBSCRIBE 1"]),
    (lapsed, "redeem a WELCOME", ["a SUBSCRIBED/RESUBSCRIBE 1"]),
    ("share a b; \(lapsed)", pro, ["a SUBSCRIBED/RESUBSCRIBE 1", "b SUBSCRIBED/RESUBSCRIBE 1"]),
    (pro, "advance 1 month", ["a DID_RENEW 1"]),
    ("\(failing); advance 40 days", "fix-billing a", ["a DID_RENEW/BILLING_RECOVERY 1"]),
    (
      "grace 16 days; \(failing); advance 40 days", "fix-billing a",
      ["a DID_RENEW/BILLING_RECOVERY 1"]
    ),
    ("buy a basic.monthly", pro, ["a DID_CHANGE_RENEWAL_PREF/UPGRADE 1"]),
    (pro, "buy a basic.monthly", ["a DID_CHANGE_RENEWAL_PREF/DOWNGRADE 1"]),
    ("\(pro); buy a basic.monthly", pro, ["a DID_CHANGE_RENEWAL_PREF 1"]),
    (pro, "buy a team.monthly", ["a DID_CHANGE_RENEWAL_PREF/UPGRADE 1"]),
    (pro, "buy a pro.yearly", ["a DID_CHANGE_RENEWAL_PREF/DOWNGRADE 1"]),
    (pro, "cancel a pro.monthly", ["a DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_DISABLED 1"]),
    (
      pro, "request-refund a pro.monthly",
      ["a CONSUMPTION_REQUEST 1", "a DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_DISABLED 1"]
    ),
    (
      "\(pro) no-renewal", "resume a pro.monthly",
      ["a DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_ENABLED 1"]
    ),
    (pro, "\(pro) offer=half-price", ["a OFFER_REDEEMED 1"]),
    ("buy a basic.monthly", "redeem a WELCOME", ["a OFFER_REDEEMED/UPGRADE 1"]),
    ("buy a pro.yearly", "\(pro) offer=half-price", ["a OFFER_REDEEMED/DOWNGRADE 1"]),
    (failing, "advance 1 month", ["a DID_FAIL_TO_RENEW 3"]),
    ("grace 16 days; \(failing)", "advance 1 month", ["a DID_FAIL_TO_RENEW/GRACE_PERIOD 4"]),
    ("grace 16 days; \(failing); advance 1 month", "advance 16 days", ["a GRACE_PERIOD_EXPIRED 3"]),
    ("\(pro) no-renewal", "advance 1 month", ["a EXPIRED/VOLUNTARY 2"]),
    ("\(failing); advance 1 month", "advance 60 days", ["a EXPIRED/BILLING_RETRY 2"]),
    (steepRise, "advance 1 month", ["a EXPIRED/PRICE_INCREASE 2"]),
    ("\(pro); withdraw pro.monthly", "advance 1 month", ["a EXPIRED/PRODUCT_NOT_FOR_SALE 2"]),
    (pro, "expire a pro.monthly by-store", ["a EXPIRED 2"]),
    (pro, "raise-price pro.monthly 19.99", ["a PRICE_INCREASE/PENDING 1"]),
    (steepRise, "accept-price a pro.monthly", ["a PRICE_INCREASE/ACCEPTED 1"]),
    (pro, "raise-price pro.monthly 10.99", ["a PRICE_INCREASE/ACCEPTED 1"]),
    (steepRise, "cancel a pro.monthly", ["a DID_CHANGE_RENEWAL_STATUS 1"]),
    ("buy a coins", "request-refund a coins", ["a CONSUMPTION_REQUEST"]),
    ("buy a coins", "refund a coins", ["a REFUND"]),
    (pro, "refund a pro.monthly", ["a REFUND 5"]),
    ("\(pro); advance 1 month", "refund a pro.monthly nth=1", ["a REFUND 1"]),
    ("buy a coins; request-refund a coins", "decline-refund a coins", ["a REFUND_DECLINED"]),
    ("\(pro); refund a pro.monthly", "reverse-refund a pro.monthly", ["a REFUND_REVERSED 1"]),
    ("share a b; \(pro)", "unshare a b", ["b REVOKE 5"]),
    ("share a b; buy a unlock", "refund a unlock", ["a REFUND", "b REVOKE"]),
    ("share a b; \(pro)", "refund a pro.monthly", ["a REFUND 5", "b REVOKE 5"]),
    (pro, "extend a pro.monthly 5 days", ["a RENEWAL_EXTENDED 1"]),
    (
      "\(pro); redeem b WELCOME", "extend-all pro.monthly 5 days",
      ["a RENEWAL_EXTENDED 1", "RENEWAL_EXTENSION/SUMMARY"]
    ),
    (
      "\(pro); buy b pro.monthly; fail-next-extension b", "extend-all pro.monthly 5 days",
      ["a RENEWAL_EXTENDED 1", "b RENEWAL_EXTENSION/FAILURE 1", "RENEWAL_EXTENSION/SUMMARY"]
    ),
    (pro, "expire a pro.monthly no-intent", ["a EXPIRED 2"]),
    (pro, "reissue a pro.monthly", []),
    (
      "\(pro); cancel a pro.monthly", pro, ["a DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_ENABLED 1"]
    ),
    ("", "test-notification", ["TEST"]),
    ("", "rescind-consent a", ["a RESCIND_CONSENT"]),
  ]

  @Test(arguments: rows) func eventSendsItsNotifications(
    given: String, when: String, then: [String]
  ) throws {
    #expect(try Shop(given).run(when).map(\.row) == then)
  }

  @Test func codeOnAOneTimeProductIsAOneTimeCharge() throws {
    var unlock = CatalogProduct.nonConsumable("unlock", price: "9.99")
    unlock.offers = [.code("HALF", .oneTime, price: "4.99")]
    let sent = try Shop(catalog: Catalog(products: [unlock])).only("redeem a half")
    #expect(sent.row == "a ONE_TIME_CHARGE")
    #expect(sent.transaction?.offerDiscountType?.rawValue == "ONE_TIME")
    #expect(sent.transaction?.price == "4.99")
  }

  @Test func eachNotificationCarriesExactlyOneKindOfContent() throws {
    let shop = try Shop("buy a pro.monthly; buy b pro.monthly; fail-next-extension b")
    let mass = try #require(shop.run("extend-all pro.monthly 5 days request=r1").last)
    let summary = mass.signed.unverifiedPayload.summary
    #expect(mass.signed.unverifiedPayload.data == nil)
    #expect(summary?.succeededCount == 1 && summary?.failedCount == 1)
    #expect(summary?.requestIdentifier == "r1")

    let rescinded = try shop.only("rescind-consent a").signed.unverifiedPayload
    #expect(rescinded.data == nil && rescinded.appData?.signedAppTransactionInfo != nil)

    let request = try #require(shop.run("request-refund a pro.monthly reason=legal").first)
    #expect(request.signed.unverifiedPayload.data?.consumptionRequestReason?.rawValue == "LEGAL")
  }

  @Test func notificationsOfOneInstantHaveDistinctIdsAndRisingDates() throws {
    let sent = try Shop().run("buy a unlock; refund a unlock; reverse-refund a unlock")
      .map(\.signed.unverifiedPayload)
    let dates = sent.compactMap(\.signedDate)
    #expect(dates[0] == date("2027-01-01") && dates[0] < dates[1] && dates[1] < dates[2])
    #expect(Set(sent.map(\.notificationUUID)).count == 3)
    let version4 = /[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}/
    #expect(sent.allSatisfy { $0.notificationUUID.wholeMatch(of: version4) != nil })
  }
}
