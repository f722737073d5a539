import ShopbellEvents
import ShopbellStore
import Synchronization

/// Passes a payment queue's calls on to a store, and draws them, so that the store has a column.
struct TracedStore: StoreBackend {
  private let store: any StoreBackend
  private let center: EventCenter

  init(_ store: any StoreBackend, _ center: EventCenter) {
    self.store = store
    self.center = center
  }

  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async throws -> CancelToken {
    center.draw("connect", from: "PaymentQueue", to: "Store")
    let hasAnswered = Atomic(false)
    return try await store.connect { update in
      let ids = update.transactions.map(\.unverifiedPayload.productId)
      // An empty update is news only as the answer to connecting.
      if !hasAnswered.exchange(true, ordering: .relaxed) || !ids.isEmpty {
        let label = ids.isEmpty ? "nothing owed" : "deliver \(ids.joined(separator: ", "))"
        center.draw(label, from: "Store", to: "PaymentQueue")
      }
      receive(update)
    }
  }

  func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    let outcome = try await store.purchase(payment, shouldContinue: shouldContinue)
    let answer = outcome == .deferred ? "deferred" : "paid"
    center.draw("buy \(payment.productId)", from: "PaymentQueue", to: "Store", answer: answer)
    return outcome
  }

  func finish(transactionId: String) async throws {
    try await store.finish(transactionId: transactionId)
    center.draw("finish", from: "PaymentQueue", to: "Store")
  }

  func products(for ids: [String]) async throws -> [StoreProduct] {
    try await store.products(for: ids)
  }

  func restore() async throws -> [Signed<TransactionInfo>] { try await store.restore() }
  func snapshot() async throws -> PurchaseSnapshot { try await store.snapshot() }
}
