import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore
import Testing

/// What a valid receipt is answered with, by Apple's documentation.
struct ReceiptReplyTests {
  @Test func anItemHasApplesNamesAndSpellings() throws {
    let token = "6f1c2a7e-3b1d-4c59-9a40-0d2f5e8b7c11"
    let shop = try ReceiptShop("start 2022-02-27T11:20:28Z\nbuy alice news.monthly token=\(token)")
    let info = try shop.store.account(of: "alice").transactions[0]
    // The period spans the start of daylight saving.
    let expected: [String: String?] = [
      "quantity": "1", "product_id": "news.monthly", "transaction_id": info.transactionId,
      "original_transaction_id": info.transactionId,
      "web_order_line_item_id": info.webOrderLineItemId,
      "subscription_group_identifier": info.subscriptionGroupIdentifier,
      "is_trial_period": "false", "is_in_intro_offer_period": "true",
      "in_app_ownership_type": "PURCHASED", "app_account_token": token,
      "purchase_date": "2022-02-27 11:20:28 Etc/GMT", "purchase_date_ms": "1645960828000",
      "purchase_date_pst": "2022-02-27 03:20:28 America/Los_Angeles",
      "original_purchase_date": "2022-02-27 11:20:28 Etc/GMT",
      "original_purchase_date_ms": "1645960828000",
      "original_purchase_date_pst": "2022-02-27 03:20:28 America/Los_Angeles",
      "expires_date": "2022-03-27 11:20:28 Etc/GMT", "expires_date_ms": "1648380028000",
      "expires_date_pst": "2022-03-27 04:20:28 America/Los_Angeles",
    ]
    let reply = try shop.verify()
    #expect(try reply.items("latest_receipt_info") == [expected.compactMapValues { $0 }])
    #expect(reply["environment"] == .string("Sandbox"))
    #expect(reply["receipt"]?["receipt_type"] == .string("ProductionSandbox"))
    #expect(reply["receipt"]?["adam_id"] == .integer(0))
    #expect(reply["receipt"]?["original_purchase_date"] == .string("2013-08-01 07:00:00 Etc/GMT"))
  }

  @Test func anOldReceiptIsDecodedAsSentAndAnsweredWithThePresent() throws {
    let (shop, device) = (try ReceiptShop(), Data(1...16))
    let empty = try shop.store.appReceipt(for: "alice", deviceId: device)
    #expect(try shop.verify(empty).members.keys.sorted() == ["environment", "receipt", "status"])

    try shop.store.run("buy bob unlock\nbuy alice news.monthly\nadvance 2 months")
    let reply = try shop.verify(empty)
    #expect(try reply.inApp().isEmpty)
    #expect(try reply.items("latest_receipt_info").count == 3)
    let verifier = StoreVerifier(
      bundleId: shop.store.bundleId, environments: [.sandbox],
      roots: [ReceiptShop.signer.rootCertificate])
    #expect(
      try verifier.verify(receipt: reply.latestReceipt(), deviceId: device).purchases.count == 3)
  }

  @Test func excludingOldTransactionsKeepsTheNewestOfEachSubscription() throws {
    let shop = try ReceiptShop(
      """
      buy alice pass
      buy alice unlock
      buy alice news.monthly
      advance 1 month
      buy alice pass
      """)
    let reply = try shop.verify(excludingOld: true)
    #expect(try reply.inApp().count == 5)
    let latest = try reply.items("latest_receipt_info")
    #expect(latest.map { $0["product_id"] } == ["unlock", "news.monthly", "pass"])
    #expect(latest.map { $0["purchase_date"]?.prefix(7) } == ["2027-01", "2027-02", "2027-02"])
  }

  @Test func aRefundShowsExceptOnAConsumableAndAFinishedOneIsGone() throws {
    let shop = try ReceiptShop(
      "buy alice unlock\nrefund alice unlock app-issue\nbuy alice coins\nbuy alice coins unfinished"
    )
    try shop.store.run("refund alice coins")
    let latest = try shop.verify().items("latest_receipt_info")
    #expect(latest.map { $0["product_id"] } == ["unlock", "coins"])
    #expect(latest.map { $0["cancellation_reason"] } == ["1", nil])
    #expect(latest.map { $0["cancellation_date"] } == ["2027-01-01 00:00:00 Etc/GMT", nil])
  }

  @Test func upgradesCodesAndSharingAreMarked() throws {
    let upgraded = try ReceiptShop("buy alice basic.monthly\nbuy alice pro.monthly").verify()
    #expect(try upgraded.items("latest_receipt_info").map { $0["is_upgraded"] } == ["true", nil])
    // The code follows the plan's own trial of three days.
    let redeemed = try ReceiptShop("redeem alice READER")
    #expect(try redeemed.renewal(after: "")["offer_code_ref_name"] == "READER")
    try redeemed.store.run("advance 3 days")
    let periods = try redeemed.verify().items("latest_receipt_info")
    #expect(periods.map { $0["offer_code_ref_name"] } == [nil, "READER"])
    let shared = try ReceiptShop("buy bob unlock\nshare bob alice").verify()
    #expect(try shared.inApp().map { $0["in_app_ownership_type"] } == ["FAMILY_SHARED"])
  }

  private static let failing: String = "grace 16 days\nbuy alice news.monthly\nfail-billing alice"
  private static let graceKey: String = "grace_period_expires_date"

  @Test func theGraceDateRemainsAfterGrace() throws {
    let shop = try ReceiptShop(Self.failing)
    #expect(try shop.renewal(after: "")[Self.graceKey] == nil)
    for (day, retries) in [("02-02", "1"), ("02-20", "1"), ("05-01", "0")] {
      let item = try shop.renewal(after: "advance-to 2027-\(day)")
      #expect(item[Self.graceKey] == "2027-02-17 00:00:00 Etc/GMT")
      #expect(item["is_in_billing_retry_period"] == retries && item["auto_renew_status"] == retries)
      #expect(item["expiration_intent"] == "2")
    }
  }

  @Test(arguments: ["02-02", "02-20"]) func recoveryRemovesTheGraceDate(day: String) throws {
    let item = try ReceiptShop(Self.failing).renewal(after: "advance-to 2027-\(day)\nfix-billing")
    #expect(
      item.keys.sorted() == [
        "auto_renew_product_id", "auto_renew_status", "original_transaction_id", "product_id",
      ])
  }

  @Test func cancellingInGraceRemovesTheItemUntilTheCustomerReturns() throws {
    let shop = try ReceiptShop(Self.failing + "\nadvance-to 2027-02-02\ncancel alice news.monthly")
    #expect(try shop.verify()["pending_renewal_info"] == .array([]))
    #expect(try shop.renewal(after: "fix-billing\nbuy alice news.monthly")[Self.graceKey] == nil)
  }

  @Test(arguments: [
    ("consent=on", "0", "0"), ("consent=on\naccept-price alice news.monthly", "1", "1"),
    ("consent=off", "1", nil),
  ])
  func consentShowsOnlyIfItWasAskedFor(rise: String, increase: String, consent: String?) throws {
    let item = try ReceiptShop("buy alice news.monthly").renewal(
      after: "raise-price news.monthly 50 \(rise)")
    #expect(item["price_increase_status"] == increase && item["price_consent_status"] == consent)
  }
}
