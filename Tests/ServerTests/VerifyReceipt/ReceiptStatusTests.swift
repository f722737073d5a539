import Foundation
import ShopbellReceipts
import ShopbellServer
import ShopbellSimulator
import ShopbellStore
import Testing

struct ReceiptStatusTests {
  @Test(arguments: [
    "", "[]", "{}", #"{"receipt-data": 1}"#, #"{"receipt-data": ""}"#, #"{"receipt-data": "*"}"#,
    #"{"receipt-data": "MAA="}"#, String(repeating: "[", count: 100),
  ])
  func whatIsNoReceiptGets21002(body: String) throws {
    let reply = try ReceiptShop().service.reply(to: Data(body.utf8))
    #expect(try JSONValue(reply.body) == .object(["status": .integer(21_002)]))
    #expect(reply.reason?.isEmpty == false)
  }

  @Test(arguments: [
    (#"{"receipt_data": "MAA="}"#, "needs the key receipt-data"),
    (#"{"receipt-data": "eyJhbGciOiJFUzI1NiJ9.e30.AAAA"}"#, "is a JWS"),
    (#"{"receipt-data": "MA A"}"#, "has a space"), (#"{"receipt-data": "e30="}"#, "no signer"),
  ])
  func theReasonNamesAUsualMistake(body: String, cause: String) throws {
    let reply = try ReceiptShop().service.reply(to: Data(body.utf8))
    #expect(try JSONValue(reply.body).status == 21_002)
    #expect(reply.reason?.contains(cause) == true)
  }

  @Test func aChangedOrForeignReceiptGets21003() throws {
    let shop = try ReceiptShop("buy alice unlock")
    var changed = try shop.store.appReceipt(for: "alice")
    changed.replaceSubrange(
      try #require(changed.range(of: Data("unlock".utf8))), with: "Unlock".utf8)
    #expect(try shop.verify(changed).status == 21_003)
    let other = try StoreSimulator(catalog: .sample(), signer: StoreSigner())
    #expect(try shop.verify(other.appReceipt(for: "alice")).status == 21_003)
  }

  @Test(
    arguments: [
      ("unlock", "s", nil, 0), ("unlock", "s", "", 0), ("unlock", "s", "x", 21_004),
      ("news.monthly", "s", "s", 0), ("news.monthly", "s", nil, 21_004),
      ("news.monthly", nil, "x", 0), ("news.monthly", nil, nil, 21_004),
    ] as [(String, String?, String?, Int)])
  func thePasswordDecides(product: String, secret: String?, password: String?, status: Int) throws {
    let shop = try ReceiptShop("buy alice \(product)", secret: secret)
    #expect(try shop.verify(password: password).status == status)
  }

  @Test func aReceiptAtTheOtherAddressIsSentOn() throws {
    let shop = try ReceiptShop()
    #expect(try shop.verify(at: .production) == .object(["status": .integer(21_007)]))
    let live = try ReceiptShop.signer.sign(
      AppReceipt(bundleId: "other.app", environment: .production, creationDate: shop.store.now))
    #expect(try shop.verify(live, at: .sandbox).status == 21_008)
    #expect(try shop.verify(live, at: .production)["environment"] == .string("Production"))
  }

  @Test func anInjectedStatusLastsForItsCountOrUntilWithdrawn() throws {
    let shop = try ReceiptShop("verify-receipt 21005 2")
    #expect(try (0..<3).map { _ in try shop.verify().status } == [21_005, 21_005, 0])
    for (status, isRetryable, end) in [
      (21_199, true, "reset"), (21_010, false, "verify-receipt normal"),
    ] {
      try shop.store.run("verify-receipt \(status)")
      #expect(try shop.verify().status == status)
      #expect(try shop.verify()["is_retryable"] == .bool(isRetryable))
      try shop.store.run(end)
      #expect(try shop.verify().status == 0)
    }
  }

  @Test(arguments: ["", "0", "21050", "21005 0", "soon", "normal 2"])
  func aStatusThatAppleLacksIsRefused(words: String) {
    #expect(throws: ScenarioError.self) { try ReceiptShop("verify-receipt \(words)") }
  }

  @Test func anUnsignedStoreCannotVerify() {
    #expect(throws: ActionError.self) {
      try VerifyReceiptService(simulator: StoreSimulator(catalog: .sample()), sharedSecret: nil)
    }
  }
}
