import Paywall
import ShopbellTesting
import Testing

/// Ten tests of ten cases each, all in parallel, and each case with a store and a clock of its own.
@MainActor @Suite(.storeKit("Products.storekit")) struct StoreTests {
  let app = Store()
  let store: StoreKitSession

  init() throws { store = try .current }

  @Test(arguments: 1...10) func whatWasBoughtElsewhereIsUnlockedAtLaunch(days: Int) async throws {
    try await store.relaunch()
    try store.simulator.run("buy alice unlock\nadvance \(days) days")
    let relaunched = Store()
    try await store.settle()
    #expect(relaunched.owned == [Product.unlock])
    #expect(relaunched.prices[.pro] == "$9.99")
  }

  @Test(arguments: 1...10) func everyPackOfCoinsIsGranted(count: Int) async throws {
    for _ in 1...count { try await app.purchase(.coins) }
    #expect(app.wallet.packs.count == count)
  }

  @Test(arguments: 1...10) func aRepeatedDeliveryGrantsNothingMore(count: Int) async throws {
    try await app.purchase(.coins)
    for _ in 1...count { try await store.perform(.redeliver("alice", "coins")) }
    #expect(Array(app.wallet.packs.values) == [1])
  }

  @Test(arguments: 1...10) func renewalsAreFinished(months: Int) async throws {
    try await app.purchase(.pro)
    try await store.perform(.advance(by: .months(months)), .expect("alice", unfinished: 0))
    #expect(try store.simulator.account(of: "alice").transactions.count == months + 1)
    #expect(app.owned == [.pro])
  }

  @Test(arguments: 1...10) func aCancelledPlanRunsToItsEnd(days: Int) async throws {
    try await app.purchase(.pro)
    try await store.perform(.cancel("alice", "pro.monthly"), .advance(by: .days(days)))
    #expect(app.owned == [.pro])
    try await store.perform(.advance(by: .months(1)))
    #expect(app.owned.isEmpty)
  }

  @Test(arguments: 1...10) func aRefundLocksAgain(days: Int) async throws {
    try await app.purchase(.unlock)
    try await store.perform(.advance(by: .days(days)), .refund("alice", "unlock"))
    #expect(app.owned.isEmpty)
  }

  @Test(arguments: 1...10) func anApprovalUnlocks(hours: Int) async throws {
    try await store.perform(.askToBuy(isOn: true))
    #expect(try await !app.purchase(.unlock))
    try await store.perform(.advance(by: .hours(hours)), .approve("alice", "unlock"))
    #expect(app.owned == [.unlock])
  }

  @Test(arguments: 11...20) func accessLastsThroughGraceOnly(days: Int) async throws {
    try await app.purchase(.pro)
    try await store.perform(
      .grace(days: 16), .failBilling(), .advance(by: .months(1)), .advance(by: .days(days)))
    #expect(app.owned.contains(.pro) == (days < 16))
  }

  @Test(arguments: 1...10) func anUpgradeReplacesThePlan(months: Int) async throws {
    try await app.purchase(.basic)
    try await store.perform(.advance(by: .months(months)), .buy("alice", "pro.monthly"))
    #expect(app.owned == [.pro])
  }

  @Test(arguments: 1...10) func aFailedRestoreTakesNothingAway(days: Int) async throws {
    try await app.purchase(.unlock)
    try await store.perform(.advance(by: .days(days)), .injectError(.sync, .network))
    await #expect(throws: (any Error).self) { try await app.restore() }
    #expect(app.owned == [.unlock])
  }
}
