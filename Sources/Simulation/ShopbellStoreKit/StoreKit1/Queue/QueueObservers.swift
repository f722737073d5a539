import ShopbellEvents

/// The observers and the delegate of StoreKit 1's queue.
///
/// An observer that was added hears nothing until it has begun, so that it is not told of a transaction
/// both as news and as one that was waiting.
struct QueueObservers: @unchecked Sendable {
  // All three are locked inside, and what they hold is called only on the main actor.
  let delegate: WeakDelegate<any SKPaymentQueueDelegate>
  private let added = MulticastDelegate<any SKPaymentTransactionObserver>()
  private let begun: MulticastDelegate<any SKPaymentTransactionObserver>
  private let center: EventCenter

  init(center: EventCenter) {
    self.center = center
    delegate = WeakDelegate(center: center)
    begun = MulticastDelegate(center: center)
  }

  var all: [any SKPaymentTransactionObserver] { added.values }
  @MainActor var areListening: Bool { !begun.values.isEmpty }

  func add(_ observer: any SKPaymentTransactionObserver) { added.add(observer) }

  func remove(_ observer: any SKPaymentTransactionObserver) {
    added.remove(observer)
    begun.remove(observer)
  }

  /// Lets those that were added begin, and tells them alone of the transactions that are waiting.
  @MainActor func begin(with waiting: [SKPaymentTransaction]) {
    for observer in added.values where !begun.values.contains(where: { $0 === observer }) {
      // An earlier one may have removed it just now.
      guard added.values.contains(where: { $0 === observer }) else { continue }
      begun.add(observer)
      guard !waiting.isEmpty else { continue }
      let newcomer = WeakDelegate<any SKPaymentTransactionObserver>(center: center)
      newcomer.value = observer
      newcomer.tell(Self.label(for: waiting)) {
        $0.paymentQueue(.default(), updatedTransactions: waiting)
      }
    }
  }

  @MainActor func tell(updated transactions: [SKPaymentTransaction]) {
    guard !transactions.isEmpty else { return }
    tell(Self.label(for: transactions)) {
      $0.paymentQueue(.default(), updatedTransactions: transactions)
    }
  }

  @MainActor func tell(_ name: String, _ call: (any SKPaymentTransactionObserver) -> Void) {
    begun.tell(name, call)
  }

  /// Asks them all, and answers whether any says yes.
  @MainActor func ask(_ name: String, _ call: (any SKPaymentTransactionObserver) -> Bool) -> Bool {
    begun.ask(name, call).contains(true)
  }

  private static func label(for transactions: [SKPaymentTransaction]) -> String {
    let changes = transactions.map { "\($0.payment.productIdentifier) \($0.transactionState)" }
    return "updatedTransactions: " + changes.joined(separator: ", ")
  }
}
