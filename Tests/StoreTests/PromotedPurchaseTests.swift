import ShopbellSimulator
import ShopbellStore
import Testing

/// The store sends a promoted purchase once, and often before the app has set its delegate.
@Suite struct PromotedPurchaseTests {
  final class Answerer: PaymentQueueDelegate {
    let answer: Bool

    init(_ answer: Bool) { self.answer = answer }

    func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool { answer }
  }

  let accepts = Answerer(true)

  @Test(arguments: [true, false])
  func oneTappedBeforeLaunchIsBoughtInEitherOrderOfSetUp(delegateFirst: Bool) async throws {
    let catalog = try Catalog(products: [.nonConsumable("unlock", price: "1")])
    var bought = 0
    for _ in 0..<200 {
      let store = try StoreSimulator(catalog: catalog)
      let queue = PaymentQueue(backend: try store.device(for: "a"))
      try store.run("promote a unlock")
      if delegateFirst { queue.delegate = accepts }
      let entitlements = Entitlements(
        queue: queue, verifier: LocalTestingVerifier(bundleId: store.bundleId),
        grants: MemoryGrantStore(), clock: store.clock)
      if !delegateFirst { queue.delegate = accepts }
      await queue.settle()
      if entitlements.access(to: "unlock") == .yes { bought += 1 }
    }
    #expect(bought == 200)
  }

  @Test func theyWaitInOrderAcrossAReconnectAndAreAskedAboutOnce() async throws {
    let app = try await QueueApp(makeStore())
    #expect(try await app.hear("promote a unlock; promote a coins") == [])
    app.queue.reconnect()
    app.queue.delegate = accepts
    app.queue.delegate = accepts
    let begun = try await app.hear().filter { $0.hasPrefix("purchasing") }
    #expect(begun == ["purchasing unlock", "purchasing coins"])
  }

  @Test func oneWaitsWhenItsDelegateWasFreed() async throws {
    let app = try await QueueApp(makeStore())
    app.queue.delegate = Answerer(false)
    #expect(try await app.hear("promote a unlock") == [])
    app.queue.delegate = accepts
    #expect(try await app.hear() == ["purchasing unlock", "purchased unlock"])
  }

  @Test func oneThatWasDeclinedIsNotOfferedAgain() async throws {
    let (app, declines) = (try await QueueApp(makeStore()), Answerer(false))
    app.queue.delegate = declines
    try await app.hear("promote a unlock")
    withExtendedLifetime(declines) { app.queue.delegate = accepts }
    #expect(try await app.hear() == [])
  }
}
