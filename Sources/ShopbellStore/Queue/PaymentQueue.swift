import ShopbellEvents
import Synchronization

/// Carries payments to a store, and transactions back to the app's observers.
///
/// A transaction stays in the queue, and comes back at every launch, until the app finishes it.
/// Most apps let ``Entitlements`` do that:
///
/// ```swift
/// let queue = PaymentQueue(backend: backend)
/// let entitlements = Entitlements(queue: queue, verifier: verifier, grants: grants)
/// try await queue.purchase(Payment(productId: "pro.monthly"))
/// entitlements.access(to: "pro.monthly")  // .yes
/// ```
///
/// Every method may be called from any thread, and from an observer.
public final class PaymentQueue: Sendable {
  struct State {
    var entries = QueueEntries()
    var storefront: StorefrontInfo?
    var connection: CancelToken?
  }

  /// The center that carries this queue's events. The queue is their sender.
  public let center: EventCenter

  let backend: any StoreBackend
  let state: Mutex<State> = Mutex(State())
  let weakDelegate: WeakDelegate<any PaymentQueueDelegate>
  /// Every change and its announcement run here, so observers see changes in their true order.
  let line: WorkLine = WorkLine()
  private let observations = Observations()

  /// Makes a queue. It connects to the store when it gets its first observer or request.
  public init(backend: any StoreBackend, center: EventCenter = EventCenter()) {
    self.backend = backend
    self.center = center
    weakDelegate = WeakDelegate(center: center)
  }

  /// The object that answers the queue's questions. It is held weakly.
  public var delegate: (any PaymentQueueDelegate)? {
    get { weakDelegate.value }
    set { weakDelegate.value = newValue }
  }

  /// The transactions that are under way or not yet finished.
  public var transactions: [PaymentTransaction] { state.withLock { $0.entries.all } }

  /// The customer's storefront, once the queue has connected.
  public var storefront: StorefrontInfo? { state.withLock { $0.storefront } }

  /// Adds an observer, held weakly. It first hears of the transactions already in the queue.
  public func addObserver(_ observer: some TransactionObserver) {
    guard observations.reserve(for: observer) else { return }
    line.add { [self, weak observer] in
      if let observer, observations.begin(for: observer, tokens: observer.observe(self)) {
        let waiting = transactions
        if !waiting.isEmpty { observer.paymentQueue(self, didUpdate: waiting) }
      }
      await connectIfNeeded()
    }
  }

  /// Stops telling an observer. A freed observer needs no removing.
  public func removeObserver(_ observer: some TransactionObserver) {
    observations.end(for: observer)
  }

  /// Acknowledges a transaction, so that the store stops delivering it.
  ///
  /// Call this only once the grant is safely stored. Finishing twice does nothing, and neither
  /// does finishing a transaction that is still purchasing or deferred.
  public func finish(_ transaction: PaymentTransaction) {
    line.add { [self] in await finishNow(transaction) }
  }

  /// Connects afresh, so that the store delivers every unfinished transaction again.
  /// Call it when the app returns to the foreground or the network comes back.
  public func reconnect() {
    line.add { [self] in
      state.withLock { $0.connection.take() }?.cancel()
      await connectIfNeeded()
    }
  }

  /// Returns once all work begun so far, and all that it led to, is done. Tests need no sleep.
  ///
  /// A ``GrantStore`` must not await this or a purchase, because they wait for it in turn.
  public func settle() async {
    await line.waitUntilIdle(includingSideJobs: true)
  }

  /// Finishes from a job that is already on the line.
  func finishNow(_ transaction: PaymentTransaction) async {
    guard let entry = state.withLock({ $0.entries.finishable(transaction) }) else { return }
    if entry.state == .purchased, let id = entry.transactionId {
      do {
        try await backend.finish(transactionId: id)
      } catch {
        return post(StoreWorkFailed(work: "finish transaction \(id)", error: error))
      }
    }
    post(TransactionsRemoved(transactions: state.withLock { $0.entries.remove(entry) }))
  }

  func post(_ event: some Event) {
    center.post(event, from: self)
  }
}
