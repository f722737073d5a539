import Foundation
import ShopbellReceipts
import ShopbellRemote
import ShopbellSQLite
import ShopbellServer
import ShopbellSimulator
import ShopbellStore
import Testing

struct WipeTests {
  /// It leaves something in each of the store's tables.
  private static let past: String = """
    time-zone Asia/Tokyo
    price coins 7.00
    withdraw pass
    share bob alice
    buy bob pro.monthly unfinished
    buy bob unlock device=pad
    extend bob pro.monthly 5 days
    storefront alice DEU
    advance 3 months
    fail-billing
    ask-to-buy carol on
    buy carol coins
    """
  private static let future: String = """
    buy alice pro.monthly
    buy carol coins
    buy carol pass
    buy bob unlock
    advance 2 months
    """

  private func everything(in store: StoreSimulator) throws -> [[TransactionInfo]] {
    try store.customers().map { try store.account(of: $0).transactions }
  }

  private func withFolder(_ body: (URL) async throws -> Void) async throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: folder) }
    try await body(folder)
  }

  @Test func withASeedTheStoreCannotBeToldFromANewOne() throws {
    let (wiped, new) = try (
      StoreSimulator(catalog: .sample()), StoreSimulator(catalog: .sample(), seed: 7)
    )
    try wiped.run("\(Self.past)\nwipe seed=7\n\(Self.future)")
    try new.run(Self.future)
    #expect(try everything(in: wiped) == everything(in: new))
    #expect(wiped.now == new.now)
  }

  @Test func withoutASeedNoIdComesBack() throws {
    let store = try StoreSimulator(catalog: .sample())
    var ids: [String] = []
    for _ in 1...3 {
      try store.run("wipe\n\(Self.future)")
      ids += try everything(in: store).joined().map(\.transactionId)
      ids += try store.customers().map { try store.account(of: $0).appTransactionId }
    }
    #expect(Set(ids).count == 3 * (6 + 3))
  }

  @Test func aWipeThatIsTakenBackLeavesAllAsItWas() throws {
    let (store, twin) = try (StoreSimulator(catalog: .sample()), StoreSimulator(catalog: .sample()))
    for each in [store, twin] { try each.run(Self.past) }
    #expect(throws: ScenarioError.self) { try store.run("expect-refusal wipe") }
    #expect(throws: ScenarioError.self) { try store.run("wipe seed=1000000") }
    for each in [store, twin] { try each.run("approve carol coins\nfix-billing\nadvance 1 year") }
    #expect(try everything(in: store) == everything(in: twin))
  }

  @Test func allWhoShareALedgerFindItWiped() async throws {
    try await withFolder { folder in
      let open = {
        try StoreSimulator(
          catalog: .sample(), signer: StoreSigner(), ledger: SQLiteLedger(folder: folder))
      }
      let serve = { try await StoreServer.sample { $0.ledger = try? SQLiteLedger(folder: folder) } }
      let server = try await serve()
      try await server.run(Self.past)
      let (wiper, reader) = try (open(), open())
      try wiper.run("wipe\nbuy zoe coins")

      for store in try await [reader, open(), server.simulator, serve().simulator] {
        #expect(try store.customers() == ["zoe"])
        #expect(try everything(in: store) == everything(in: wiper))
        #expect(store.now == StoreSimulator.defaultStart)
      }
      try await server.run(Self.future)
      #expect(try everything(in: open()) == everything(in: server.simulator))
    }
  }

  @Test func aDeviceFromBeforeSaysWhyItNoLongerWorks() throws {
    let store = try StoreSimulator(catalog: .sample())
    let device = try store.device(for: "alice")
    let connection = try device.connect { _ in }
    try store.run("wipe\nreset")
    let error = #expect(throws: PaymentError.self) { try device.snapshot() }
    #expect(error?.reason.contains("wiped") == true)
    connection.cancel()
  }

  @Test func anAppInAnotherProcessGoesOnWithTheNewStore() async throws {
    let server = try await StoreServer.sample()
    let store = try await RemoteStore(url: server.url)
    let queue = PaymentQueue(backend: store.device(for: "alice"))
    _ = try await queue.purchase(Payment(productId: "unlock"))
    try await store.run("wipe")
    _ = try await queue.purchase(Payment(productId: "coins"))
    #expect(try everything(in: server.simulator).joined().map(\.productId) == ["coins"])
  }

  @Test func startNowTakesTheRealTimeAndPrintsIt() throws {
    let before = Date() - 1
    let action = try #require(Scenario("start now", catalog: .sample()).steps.first).action
    let store = try StoreSimulator(catalog: .sample())
    try store.run(action.description)
    #expect((before...Date()).contains(store.now))
  }
}
