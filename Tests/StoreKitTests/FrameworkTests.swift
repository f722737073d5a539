import ShopbellStoreKit
import ShopbellTesting
import Testing

/// StoreKit's names travel through the payment queue and the simulator's center.
@MainActor @Suite(.storeKit(catalog, start: start)) struct FrameworkTests {
  let trace = EventTrace()

  @Test func aPurchaseShowsInTheTraceFromTapToFinish() async throws {
    try store.simulator.center.trace = trace
    try await buy("coins")
    let posted = trace.entries.filter { $0.kind == .posted }
    #expect(
      posted.filter { $0.sender == "PaymentQueue" }.map(\.label) == [
        "TransactionsUpdated: coins purchasing", "TransactionsUpdated: coins purchased",
        "TransactionsRemoved",
      ])
    #expect(posted.first?.sender == "PaymentQueue" && posted.last?.sender == "PaymentQueue")
    #expect(posted.contains { $0.sender == "StoreSimulator" })
    let calls = trace.entries.filter { $0.kind == .told }
    #expect(
      calls.map { [$0.sender, $0.receiver, $0.label] } == [["App", "PaymentQueue", "finish coins"]])
  }

  @Test func anUpdateShowsOnItsWayToEachLoop() async throws {
    let loops = [Listener(), Listener()]
    try await store.settle()
    try store.simulator.center.trace = trace
    try await store.perform(.buy("alice", "unlock"))
    let received = trace.entries.filter { $0.receiver == "App" }.map(\.label)
    #expect(received == ["Transaction.updates: unlock", "Transaction.updates: unlock"])
    #expect(loops.map(\.heard.count) == [1, 1])
  }

  @Test func aClosedSessionLeavesNoObserver() async throws {
    let session = try StoreKitSession(catalog: catalog)
    let loop = try await session.run { session in
      let loop = Listener()
      try await session.settle()
      #expect(session.simulator.center.observers.contains { $0.name == "App" })
      return loop
    }
    session.simulator.center.expectNoObservers()
    await loop.task?.value
  }

  @Test func eachStatusIsTheOneOfItsMomentThoughTheTestDoesNotWait() async throws {
    try await buy("pro.monthly")
    let statuses = Listener { SubscriptionStatus.updates }
    try await store.settle()
    try store.simulator.run("grace 16 days\nfail-billing\nadvance 1 month\nadvance 16 days")
    try await store.settle()
    #expect(statuses.heard.map(\.state) == [.subscribed, .inGracePeriod, .inBillingRetryPeriod])
  }

  @Test func aLoopGetsWhatWasSentJustBeforeItNewestFirstAndOnce() async throws {
    try store.simulator.run("buy alice unlock\nbuy alice coins\nredeliver alice coins")
    let first = Listener()
    try await store.settle()
    try store.simulator.run("buy alice pass")
    let second = Listener()
    try await store.settle()
    #expect(first.transactions.map(\.productID) == ["coins", "unlock", "pass"])
    #expect(second.heard.isEmpty)
  }

  @Test func anIntentFromBeforeTheLaunchWaitsForItsLoop() async throws {
    let session = try StoreKitSession(catalog: catalog)
    try session.simulator.perform(.promote("alice", "unlock"))
    let intent = try await session.run { _ in
      await PurchaseIntent.intents.first { @Sendable _ in true }
    }
    #expect(intent?.id == "unlock")
  }
}
