import ShopbellEvents
import Synchronization

/// Whether an app has listened to one store, or to any in this process.
///
/// A singleton listens to the first test's store only. A later store can notice that only by its
/// own lack of a listener, which a correct test may share, so the result is a hint and no error.
final class ListenerRecord: Sendable {
  private struct Observers: @unchecked Sendable {
    // It is locked inside, and its values are never called.
    let alive = MulticastDelegate<any SKPaymentTransactionObserver>()
  }

  private static let anyStoreHadLoop = Atomic<Bool>(false)
  private static let observersOfAnyStore = Observers()
  private let hadListener = Atomic<Bool>(false)

  func noteLoop() {
    hadListener.store(true, ordering: .sequentiallyConsistent)
    Self.anyStoreHadLoop.store(true, ordering: .sequentiallyConsistent)
  }

  func note(_ observer: any SKPaymentTransactionObserver) {
    hadListener.store(true, ordering: .sequentiallyConsistent)
    Self.observersOfAnyStore.alive.add(observer)
  }

  /// Words for what has listened to other stores, or nil if this one has had a listener too.
  var listenersElsewhere: String? {
    if hadListener.load(ordering: .sequentiallyConsistent) { return nil }
    let types = Set(Self.observersOfAnyStore.alive.values.map { "\(type(of: $0))" })
    var listeners = types.sorted().map { "the observer \($0)" }
    if Self.anyStoreHadLoop.load(ordering: .sequentiallyConsistent) {
      listeners.append("a loop over updates")
    }
    return listeners.isEmpty ? nil : listeners.joined(separator: " and ")
  }
}
