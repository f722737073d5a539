import Foundation
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct ScenarioTests {
  static let files = ["Scenarios", "Scenarios/faults"].flatMap { folder in
    try! FileManager.default.contentsOfDirectory(
      atPath: Repository.root.appending(path: folder).path
    )
    .filter { $0.hasSuffix(".scenario") }.map { "\(folder)/\($0)" }
  }

  private func actions(_ text: String) throws -> [StoreAction] {
    try Scenario(text, catalog: sampleCatalog).steps.map(\.action)
  }

  @Test(arguments: files) func shippedScenarioPasses(file: String) throws {
    let scenario = try Scenario(
      contentsOf: Repository.root.appending(path: file), catalog: sampleCatalog)
    #expect(scenario.steps.contains { $0.action.kind.isExpectation })
    try StoreSimulator(catalog: sampleCatalog).run(scenario)
  }

  static let token = UUID(uuidString: "6F1C2A7E-3B1D-4C59-9A40-0D2F5E8B7C11")!
  static let lines: [(StoreAction, String)] = [
    (.start(at: date("2027-01-31T10:00:00Z")), "start 2027-01-31T10:00:00Z"),
    (.advance(by: .months(1)), "advance 1 month"),
    (.advance(to: date("2028-01-01")), "advance-to 2028-01-01T00:00:00Z"),
    (.runClock(monthLength: .milliseconds(1500)), "run-clock 1.5 seconds"),
    (.stopClock, "stop-clock"), (.timeZone("Europe/Berlin"), "time-zone Europe/Berlin"),
    (.expireWithoutIntent("a", "pro.monthly"), "expire a pro.monthly no-intent"),
    (.reissue("a", "pro.monthly"), "reissue a pro.monthly"),
    (.failNextExtension("a"), "fail-next-extension a"),
    (.expect("a", charged: "1", currency: "eur"), "expect a charged 1.00 EUR"),
    (.expect("a", refunded: "1", currency: "USD"), "expect a refunded 1.00 USD"),
    (
      .buy(
        "a", "pro.monthly", quantity: 2, token: token, offer: "half-price", device: "my pad",
        renews: false,
        finishes: false),
      "buy a pro.monthly quantity=2 token=6f1c2a7e-3b1d-4c59-9a40-0d2f5e8b7c11 offer=half-price \"device=my pad\" no-renewal unfinished"
    ),
    (
      .redeem("#1 \"fan\"", code: "READER", product: "coins"),
      ##"redeem "#1 \"fan\"" READER product=coins"##
    ),
    (.promote("a", "coins"), "promote a coins"),
    (.cancelNextPurchase("a"), "cancel-next-purchase a"),
    (.askToBuy("on", isOn: false), "ask-to-buy on off"),
    (.approve("a", "coins"), "approve a coins"), (.decline("a", "coins"), "decline a coins"),
    (.interrupt(), "interrupt"), (.resolve("a"), "resolve a"),
    (.setToken("a", "coins", to: token), "set-token a coins 6f1c2a7e-3b1d-4c59-9a40-0d2f5e8b7c11"),
    (.cancel("a", "pro.monthly"), "cancel a pro.monthly"),
    (.resume("a", "pro.monthly"), "resume a pro.monthly"),
    (.expire("a", "pro.monthly", byStore: true), "expire a pro.monthly by-store"),
    (.renew("a", "pro.monthly"), "renew a pro.monthly"),
    (.failBilling("a"), "fail-billing a"), (.fixBilling(), "fix-billing"),
    (.grace(days: 3, paidOnly: true), "grace 3 days paid-only"), (.grace(days: nil), "grace off"),
    (.extend("a", "pro.monthly", days: 2), "extend a pro.monthly 2 days"),
    (
      .extendAll("pro.monthly", days: 2, storefronts: ["USA", "DEU"]),
      "extend-all pro.monthly 2 days storefronts=USA,DEU"
    ),
    (.share("a", with: "b"), "share a b"), (.unshare("a", with: "b"), "unshare a b"),
    (.price("coins", "2", storefront: "DEU"), "price coins 2.00 storefront=DEU"),
    (
      .raisePrice("pro.monthly", to: "11", needsConsent: true),
      "raise-price pro.monthly 11.00 consent=on"
    ),
    (.askConsent("a", "pro.monthly"), "ask-consent a pro.monthly"),
    (.acceptPrice("a", "pro.monthly"), "accept-price a pro.monthly"),
    (.declinePrice("a", "pro.monthly"), "decline-price a pro.monthly"),
    (.withdraw("coins"), "withdraw coins"), (.relist("coins"), "relist coins"),
    (
      .requestRefund("a", "coins", reason: .fulfillmentIssue),
      "request-refund a coins reason=fulfillment-issue"
    ),
    (
      .refund("a", "coins", which: .nth(2), percent: 5, reason: .appIssue),
      "refund a coins nth=2 percent=5 app-issue"
    ),
    (.declineRefund("a", "coins", which: .id("7")), "decline-refund a coins id=7"),
    (.reverseRefund("a", "coins"), "reverse-refund a coins"),
    (.quit("a"), "quit a"), (.launch("a", device: "pad"), "launch a device=pad"),
    (.reinstall("a"), "reinstall a"), (.restore("a"), "restore a"),
    (.finish("a", "coins"), "finish a coins"), (.redeliver("a", "coins"), "redeliver a coins"),
    (.storefront("a", code: "DEU", duringPurchase: true), "storefront a DEU during-purchase"),
    (.locale(identifier: "de"), "locale de"), (.payments("a", isOn: false), "payments a off"),
    (.dialogs(isOn: false), "dialogs off"),
    (.injectError(.purchase, .network), "inject-error purchase network"),
    (.failVerifyReceipt(status: 21005, calls: 2), "verify-receipt 21005 2"),
    (.normalVerifyReceipt, "verify-receipt normal"),
    (.delete("a", "coins"), "delete a coins"), (.clear, "clear"), (.reset, "reset"),
    (.wipe(), "wipe"), (.wipe(seed: 7), "wipe seed=7"),
    (.testNotification, "test-notification"), (.rescindConsent("a"), "rescind-consent a"),
    (.expect("a", has: "pass"), "expect a has pass"),
    (.expect("a", lacks: "pass"), "expect a lacks pass"),
    (.expect("a", "pro.monthly", status: nil), "expect a status pro.monthly none"),
    (.expect("a", charged: "1"), "expect a charged 1.00"),
    (.expect("a", refunded: "1"), "expect a refunded 1.00"),
    (.expect("a", unfinished: 1), "expect a unfinished 1"),
    (.expectRefusal(of: .withdraw("coins")), "expect-refusal withdraw coins"),
  ]

  @Test(arguments: lines) func swiftCallAndLineAreOneAction(action: StoreAction, line: String)
    throws
  {
    #expect(action.description == line)
    #expect(try actions(line) == [action])
    #expect(Scenario.vocabulary.contains("  " + line.prefix { $0 != " " }))
  }

  @Test(arguments: lines.map(\.0))
  func aCustomerExistsFromTheFirstActionThatStands(action: StoreAction) throws {
    let store = try StoreSimulator(catalog: sampleCatalog)
    let stands = (try? store.perform(action)) != nil
    let namesA = action.description.split(separator: " ").contains("a")
    #expect(try store.customers().contains("a") == (stands && namesA))
  }

  @Test(arguments: [
    "app buy coins", "app buy coins no-sale", "app buy coins sold=pass quantity=2", "app restore",
    "app sign-in 2", "app crash after-save", "app crash before-finish 3", "app hold-deliveries",
  ])
  func anAppsStepIsALineLikeAnyOther(line: String) throws {
    #expect(try actions(line).map(\.description) == [line])
  }

  @Test(arguments: [
    "backend new-user a", "backend submit a coins", "backend submit a coins as=b at-once",
    "backend forge other-root theft a coins", "backend notify FUTURE_TYPE a", "webhook at-once 2",
    "webhook lose-reply", "webhook unknown-fields",
  ])
  func aBackendChecksStepIsALineLikeAnyOther(line: String) throws {
    #expect(try actions(line).map(\.description) == [line])
  }

  @Test func aStoreWithNoAppMakesOnlyTheSalesOfAnAppsSteps() throws {
    let shop = try Shop("app crash after-save; app buy coins quantity=2; app buy unlock no-sale")
    #expect(try shop.transactions("alice").map { "\($0.quantity) \($0.productId)" } == ["2 coins"])
  }

  @Test func eachKindOfFailureHasItsCode() throws {
    let (store, missing) = (try Shop().store, URL(filePath: "/nonexistent/a.scenario"))
    let errors = [
      #expect(throws: ScenarioError.self) {
        try Scenario(contentsOf: missing, catalog: sampleCatalog)
      },
      #expect(throws: ScenarioError.self) { try store.run("refnd a coins") },
      #expect(throws: ScenarioError.self) { try store.run("refund a coins") },
    ]
    #expect(errors.map(\.?.code) == [.unreadable, .invalid, .refused])
  }

  @Test func blankLinesOfEveryKindAreCounted() throws {
    let text = String(repeating: "\r\n\n\u{2028} \r", count: 25_000) + "\tclear"
    #expect(try Scenario(text, catalog: sampleCatalog).steps.map(\.line) == [100_001])
  }

  @Test func theWayAFileIsSavedChangesNothing() throws {
    let messy = "\u{FEFF}BUY\t“mary ann”\u{A0} coins # two\r\n\r\n  \t\rAdvance 1 Months  \r\n"
    let folder = try TemporaryFolder()
    for encoding in [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian] {
      let file = try folder.write(try #require(messy.data(using: encoding)), to: "a.scenario")
      let steps = try Scenario(contentsOf: file, catalog: sampleCatalog).steps
      #expect(steps.map(\.action) == [.buy("mary ann", "coins"), .advance(by: .months(1))])
      #expect(steps.map(\.line) == [1, 4])
    }
  }

  @Test(arguments: [
    ("refnd a coins", #"did you mean "refund"?"#),
    ("buy a pro.montly", #"did you mean "pro.monthly"?"#),
    ("buy a pro.monthly offer=halfprice", #"did you mean "half-price"?"#),
    ("redeem a WELCOM", #"did you mean "WELCOME"?"#), ("wait 1 day", #"did you mean "advance"?"#),
    ("buy a", "a product is missing"), ("buy a coins 3", #"did not expect "3""#),
    ("advance 1 monht", #"did you mean "month"?"#), ("advance -1 day", "not a whole number"),
    ("start 01/02/2027", "is not a date"), ("buy \"a coins", "quote is never closed"),
    ("expect a charged 1,99", "is not an amount"), ("storefront DE", "is no storefront"),
    ("buy a\u{1B}[2J coins", "no control characters"), ("grace 5 days", "3, 16 or 28"),
    ("time-zone America/LosAngeles", #"did you mean "America/Los_Angeles"?"#),
    ("expect a charged 1 dollars", "is not a currency"),
    (String(repeating: "x", count: 4097), "longer than 4096 bytes"),
  ])
  func aMistakeNamesItsLineAndNothingRuns(line: String, complaint: String) throws {
    let store = try StoreSimulator(catalog: sampleCatalog)
    let error = #expect(throws: ScenarioError.self) { try store.run("buy z coins\n\n\(line)") }
    #expect(error?.problems.map(\.line) == [3])
    #expect(error?.description.contains(complaint) == true)
    #expect(try store.customers().isEmpty)
  }

  @Test(arguments: [
    "expect a has pass", "expect a lacks pro.monthly", "expect a status pro.monthly grace",
    "expect a charged 9.98", "expect a refunded 1", "expect a unfinished 1",
    "expect-refusal buy a coins",
  ])
  func aFalseExpectationFails(line: String) throws {
    let shop = try Shop("buy a pro.monthly")
    #expect(shop.refusal(line)?.code == .expectationFailed)
    #expect(try shop.transactions().count == 1)
  }

  @Test func totalsNeverAddTwoCurrencies() throws {
    let shop = try Shop("buy a coins; storefront a DEU; buy a unlock; refund a unlock")
    try shop.run("expect a charged 0.99 USD; expect a charged 19.99 eur; expect a charged 0 GBP")
    try shop.run("expect a refunded 19.99")
    let refusal = try #require(shop.refusal("expect a charged 20.98"))
    #expect(refusal.code == .expectationFailed && refusal.reason.contains("19.99 EUR and 0.99 USD"))
  }
}
