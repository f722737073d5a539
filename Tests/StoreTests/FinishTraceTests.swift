import ShopbellEvents
import ShopbellStore
import Testing

@Suite struct FinishTraceTests {
  final class Wallet: TransactionObserver {
    func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]) {
      for item in transactions where item.state == .purchased { queue.finish(item) }
    }
  }

  let trace = EventTrace()

  var finishes: [EventTrace.Entry] { trace.entries.filter { $0.label == "finish coins" } }

  @Test func anObserversCallIsDrawnWithItsCauseAndItsLine() async throws {
    let (queue, wallet) = (PaymentQueue(backend: try makeStore().device(for: "a")), Wallet())
    queue.center.trace = trace
    queue.addObserver(wallet)
    try await queue.purchase(Payment(productId: "coins"))
    #expect(
      trace.mermaid() == """
        sequenceDiagram
          participant p1 as PaymentQueue
          participant p2 as Wallet
          p1->>p2: 1. TransactionsUpdated#58; coins purchasing
          p1->>p2: 2. TransactionsUpdated#58; coins purchased
          p2->>p1: 3. finish coins (caused by 2)
          p1->>p2: 4. TransactionsRemoved
        """)
    #expect(finishes.map(\.site.file) == [#fileID])
    withExtendedLifetime(wallet) {}
  }

  @Test func aCallFromOutsideAnObserverIsNamedByItsFile() async throws {
    let app = try await QueueApp(makeStore())
    app.queue.center.trace = trace
    app.queue.finish(try await app.queue.purchase(Payment(productId: "coins")))
    let second = try await app.queue.purchase(Payment(productId: "coins"))
    [second].forEach(app.queue.finish)
    await app.queue.settle()
    #expect(finishes.map(\.sender) == ["FinishTraceTests", "App"])
    #expect(app.queue.transactions.isEmpty)
  }

  @Test func entitlementsFinishAfterTheyAnnounce() async throws {
    let app = try await EntitledApp(makeStore())
    app.queue.center.trace = trace
    try await app.buy("coins")
    let sent = trace.entries.filter { $0.sender == "Entitlements" }
    #expect(sent.first?.label == "EntitlementsChanged" && sent.last?.label == "finish coins")
    #expect(finishes.map(\.receiver) == ["PaymentQueue"])
  }
}
