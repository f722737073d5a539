import ShopbellTesting
import Testing

@Test func theQueuesEventsSayWhatChanged() async throws {
  let store = try StoreSimulator(catalog: catalog)
  let queue = PaymentQueue(backend: try store.device(for: "a"))
  let entitlements = Entitlements(
    queue: queue, verifier: LocalTestingVerifier(bundleId: store.bundleId),
    grants: MemoryGrantStore(), clock: store.clock)
  try await queue.purchase(Payment(productId: "basic.monthly"))
  await queue.settle()

  let recorder = EventRecorder(queue.center)
  try await queue.purchase(Payment(productId: "coins"))
  try store.run("refund a basic.monthly")
  await queue.settle()
  #expect(
    recorder.events(of: TransactionsUpdated.self).map(\.traceLabel) == [
      "TransactionsUpdated: coins purchasing", "TransactionsUpdated: coins purchased",
    ])
  #expect(
    recorder.events(of: EntitlementsChanged.self).map(\.traceLabel) == [
      "EntitlementsChanged", "EntitlementsChanged: -basic.monthly",
    ])
  #expect(entitlements.productIds.isEmpty)
}
