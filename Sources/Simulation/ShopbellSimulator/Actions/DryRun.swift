import Foundation
import ShopbellStore

/// Tries actions on a store as it stands, to see what they would announce. Nobody hears of them,
/// and all is undone afterwards.
package struct DryRun {
  fileprivate let store: StoreRules

  /// How many timeline entries it has made.
  package var changeCount: Int { store.outbox.entries.count }

  package func perform(_ action: StoreAction) throws -> [IssuedNotification] {
    try notifications {
      try store.perform(action)
      store.timekeeping.catchUp()
    }
  }

  /// When one of a customer's own subscriptions next renews, expires or changes its state.
  package func nextDueDate(of customer: String) -> Date? {
    let subscriptions = store.state.subscriptions
    return store.customers.find(customer).flatMap {
      subscriptions.keys(of: $0).compactMap { subscriptions[$0].dueDate }.min()
    }
  }

  /// Nil if more than `limit` things fall due on the way.
  package func advance(to date: Date, limit: Int) -> [IssuedNotification]? {
    var hasArrived = false
    let issued = notifications { hasArrived = store.timekeeping.runDue(until: date, limit: limit) }
    return hasArrived ? issued : nil
  }

  /// What a customer would pay for a product.
  package func price(of product: CatalogProduct, for customer: String) throws -> Money? {
    store.state.prices.price(of: product, for: try store.customers.findOrAdd(customer))
  }

  private func notifications(from work: () throws -> Void) rethrows -> [IssuedNotification] {
    let start = changeCount
    try work()
    return store.outbox.entries.dropFirst(start).compactMap(\.notification)
  }
}

extension StoreSimulator {
  package func withDryRun<Value: Sendable>(_ body: (DryRun) throws -> Value) throws -> Value {
    try transact { store in
      defer { store.rollBack() }
      return try body(DryRun(store: store))
    }
  }
}
