import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore
import Testing

struct UnlockedProductsTests {
  private static let signer = try! StoreSigner()
  private static let day: TimeInterval = 86_400
  private let store: StoreSimulator
  private let verifier: StoreVerifier

  init() throws {
    var catalog = try Catalog(products: [
      .subscription("gold", price: "9", period: .months(1), group: "g", level: 1),
      .subscription("plain", price: "30", period: .years(1), group: "g", level: 2),
      .nonConsumable("unlock", price: "5"), .nonRenewing("pass", price: "2"),
      .consumable("coins", price: "1"),
    ])
    catalog.settings.hasGracePeriod = true
    store = try StoreSimulator(catalog: catalog, signer: Self.signer)
    verifier = StoreVerifier(
      bundleId: store.bundleId, environments: [.sandbox], roots: [Self.signer.rootCertificate])
  }

  private func verified(_ transactions: [TransactionInfo]) throws -> [Verified<TransactionInfo>] {
    try transactions.map { try verifier.verify(Signed($0, signer: Self.signer)) }
  }

  private func annsTransactions() throws -> [TransactionInfo] {
    try store.account(of: "ann").transactions
  }

  @Test(
    arguments: [
      ("buy ann plain; advance 1 day; buy ann gold", ["gold"]),
      ("buy ann plain; buy ann gold", ["gold"]),
      ("buy ann plain; advance 1 day; buy ann gold; cancel ann gold; advance 2 months", []),
      ("buy ann gold; buy ann plain; advance 1 day", ["gold"]),
      ("buy ann gold; buy ann plain; advance 1 month", ["plain"]),
      ("buy ann gold; advance 3 months; refund ann gold", []),
      ("buy ann unlock; buy ann coins; advance 9 years", ["unlock"]),
      ("buy ann unlock; refund ann unlock", []),
      ("buy ann pass; buy ann pass; advance 13 days", ["pass"]),
      ("buy ann pass; buy ann pass; advance 14 days", []),
    ] as [(String, Set<String>)])
  func receiptsAndTransactionsUnlockTheSame(lines: String, expected: Set<String>) throws {
    try store.run(lines.replacing("; ", with: "\n"))
    let durations: [String: BillingPeriod] = ["pass": .weeks(1)]
    let fromReceipt = UnlockedProducts(
      receipt: try verifier.verify(receipt: store.appReceipt(for: "ann")), at: store.now,
      nonRenewingDurations: durations)
    let fromTransactions = UnlockedProducts(
      transactions: try verified(annsTransactions().reversed()), at: store.now,
      nonRenewingDurations: durations)
    #expect(fromReceipt.productIds == expected)
    #expect(fromTransactions == fromReceipt)
  }

  @Test func graceCountsOnlyWithRenewalInfo() throws {
    try store.run("buy ann gold\nfail-billing ann\nadvance 1 month\nadvance 1 day")
    let transactions = try verified(annsTransactions())
    let infos = try store.account(of: "ann").subscriptions.map {
      try verifier.verify($0.renewalInfo)
    }
    let graceEnd = try #require(infos.first?.gracePeriodExpiresDate)
    #expect(UnlockedProducts(transactions: transactions, at: store.now).productIds.isEmpty)
    let inGrace = UnlockedProducts(transactions: transactions, renewalInfos: infos, at: store.now)
    #expect(inGrace.productIds == ["gold"] && inGrace.expiry(of: "gold") == graceEnd)
    #expect(
      UnlockedProducts(transactions: transactions, renewalInfos: infos, at: graceEnd).productIds
        .isEmpty)
  }

  @Test func aCopySignedBeforeARefundDoesNotUndoIt() throws {
    try store.run("buy ann unlock")
    let before = try verified(annsTransactions())
    try store.run("advance 1 day\nrefund ann unlock")
    let after = try verified(annsTransactions())
    let owned = UnlockedProducts(transactions: before)
    #expect(owned.productIds == ["unlock"] && owned.expiry(of: "unlock") == nil)
    #expect(UnlockedProducts(transactions: before + after).productIds.isEmpty)
    #expect(UnlockedProducts(transactions: after + before).productIds.isEmpty)
  }

  @Test(
    arguments: [
      ("advance 1 day", ["plain"]), ("buy ann gold", ["gold"]), ("refund ann plain", []),
    ] as [(String, Set<String>)])
  func aPeriodThatArrivesTwiceChangesNothing(line: String, expected: Set<String>) throws {
    try store.run("buy ann plain")
    var copy = try #require(annsTransactions().first)
    copy.transactionId = "9000000000000000"
    try store.run(line)
    let once = UnlockedProducts(transactions: try verified(annsTransactions()), at: store.now)
    let twice = UnlockedProducts(
      transactions: try verified(annsTransactions() + [copy]), at: store.now)
    #expect(twice.productIds == expected && twice == once)
  }

  @Test func aReceiptWithNoProductTypesLeavesOneTimePurchasesUndated() throws {
    var contents = AppReceipt(
      bundleId: store.bundleId, environment: .sandbox, creationDate: store.now)
    contents.purchases = [
      AppReceipt.Purchase(productId: "unlock", transactionId: "0", purchaseDate: store.now),
      AppReceipt.Purchase(productId: "gold", transactionId: "1", purchaseDate: store.now),
    ]
    contents.purchases[1].expiresDate = store.now + Self.day
    let unlocked = UnlockedProducts(
      receipt: try verifier.verify(receipt: Self.signer.sign(contents)), at: store.now)
    #expect(unlocked.productIds == ["gold"])
    #expect(unlocked.expiry(of: "gold") == store.now + Self.day)
    #expect(unlocked.undatedProductIds == ["unlock"])
  }
}
