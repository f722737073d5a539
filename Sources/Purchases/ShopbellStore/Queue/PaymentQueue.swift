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
  private struct State {
    var entries = QueueEntries()
    var storefront: StorefrontInfo?
    var connection: CancelToken?
    var isClosed = false
    /// Promoted purchases that wait for a delegate. The store sends each only once.
    var promoted: [Payment] = []
  }

  /// The center that carries this queue's events. The queue is their sender.
  public let center: EventCenter

  let backend: any StoreBackend
  /// Every change and its announcement run here, so observers see changes in their true order.
  package let jobs: SerialJobQueue = SerialJobQueue()
  private let state = Mutex(State())
  private let weakDelegate: WeakDelegate<any PaymentQueueDelegate>
  private let observerTokens = ObserverTokens()

  /// Makes a queue. It connects to the store when it gets its first observer or request.
  public init(backend: any StoreBackend, center: EventCenter = EventCenter()) {
    self.backend = backend
    self.center = center
    weakDelegate = WeakDelegate(center: center)
  }

  /// The object that answers the queue's questions. It is held weakly.
  /// A promoted purchase that arrives while there is none waits for one.
  public var delegate: (any PaymentQueueDelegate)? {
    get { weakDelegate.value }
    set {
      weakDelegate.value = newValue
      jobs.add { [self] in askAboutPromoted([]) }
    }
  }

  /// The transactions that are under way or not yet finished.
  public var transactions: [PaymentTransaction] { state.withLock { $0.entries.all } }

  /// The customer's storefront, once the queue has connected.
  public var storefront: StorefrontInfo? { state.withLock { $0.storefront } }

  /// Adds an observer, held weakly. It first hears of the transactions already in the queue.
  public func addObserver(_ observer: some TransactionObserver) {
    guard observerTokens.reserve(for: observer) else { return }
    jobs.add { [self, weak observer] in
      if let observer, observerTokens.begin(for: observer, token: observer.observe(self)) {
        let waiting = transactions
        if !waiting.isEmpty { observer.paymentQueue(self, didUpdate: waiting) }
      }
      await connectIfNeeded()
    }
  }

  /// Stops telling an observer. A freed observer needs no removing.
  public func removeObserver(_ observer: some TransactionObserver) {
    observerTokens.end(for: observer)
  }

  /// Returns once all work begun so far, and all that it led to, is done. Tests need no sleep.
  ///
  /// A ``GrantStore`` must not await this or a purchase, because they wait for it in turn.
  public func settle() async {
    await jobs.waitUntilIdle(includingConcurrent: true)
  }

  /// Loads products, with names and prices for the customer's storefront.
  public func products(for ids: [String]) async throws(PaymentError) -> ProductsResponse {
    var seen: Set<String> = []
    let ids = ids.filter { seen.insert($0).inserted }
    do {
      let found = Dictionary(grouping: try await backend.products(for: ids), by: \.id)
      return ProductsResponse(
        products: ids.compactMap { found[$0]?.first }, unknownIds: ids.filter { found[$0] == nil })
    } catch {
      throw PaymentError(wrapping: error)
    }
  }

  /// Starts a purchase. Observers hear it as purchasing, and then as purchased, failed or deferred.
  public func add(_ payment: Payment) {
    // Beginning in a serial job keeps payments in the order they were added.
    jobs.add { [self] in
      let entry = await begin(payment)
      jobs.addConcurrent { _ = await self.pay(for: entry, shouldContinue: nil) }
    }
  }

  /// Buys a product, and returns once the observers have dealt with the result.
  ///
  /// - Returns: A purchased or deferred transaction. An observer such as ``Entitlements`` has
  ///   finished a purchased one by now; without one, finish it yourself. A downgrade returns the
  ///   current plan's transaction, because the new plan begins at the next renewal.
  /// - Throws: ``PaymentError``, with the code `cancelled` if the customer backed out. The failed
  ///   transaction is finished for you.
  @discardableResult
  public func purchase(_ payment: Payment) async throws(PaymentError) -> PaymentTransaction {
    try await purchase(payment, shouldContinue: nil)
  }

  /// Buys a product. If the storefront changes, `shouldContinue` answers in the delegate's place.
  package func purchase(
    _ payment: Payment, number: Int? = nil, shouldContinue: (@Sendable (StorefrontInfo) -> Bool)?
  ) async throws(PaymentError) -> PaymentTransaction {
    var begun = await jobs.complete { await self.begin(payment) }
    begun.paymentNumber = number
    let entry = await pay(for: begun, shouldContinue: shouldContinue)
    guard let error = entry.error else { return entry }
    await jobs.complete { await self.finishNow(entry) }
    throw error
  }

  private func begin(_ payment: Payment) async -> PaymentTransaction {
    await connectIfNeeded()
    let entry = state.withLock { $0.entries.begin(payment) }
    post(TransactionsUpdated(transactions: [entry]))
    return entry
  }

  private func pay(
    for begun: PaymentTransaction, shouldContinue: (@Sendable (StorefrontInfo) -> Bool)?
  ) async -> PaymentTransaction {
    // A finish that is still on its way would make the store hand back the old transaction.
    await jobs.waitUntilIdle(includingConcurrent: false)
    var entry = begun
    do {
      let outcome = try await backend.purchase(begun.payment) { [self] storefront in
        shouldContinue?(storefront)
          ?? weakDelegate.ask("shouldContinue", default: true) {
            $0.paymentQueue(self, shouldContinue: begun.payment, in: storefront)
          }
      }
      switch outcome {
      case .purchased(let signed): (entry.state, entry.signed) = (.purchased, signed)
      case .deferred: entry.state = .deferred
      }
    } catch {
      (entry.state, entry.error) = (.failed, PaymentError(wrapping: error))
    }
    await jobs.complete { [self, entry] in
      state.withLock { $0.entries.replace(entry) }
      post(TransactionsUpdated(transactions: [entry]))
    }
    return entry
  }

  /// Starts a restore. Observers hear the restored transactions, and then finished or failed.
  public func startRestore() {
    jobs.addConcurrent { _ = try? await self.restore() }
  }

  /// Restores earlier purchases, and returns them once the observers have dealt with them.
  @discardableResult
  public func restore() async throws(PaymentError) -> [PaymentTransaction] {
    _ = await jobs.complete { await self.connectIfNeeded() }
    do {
      let restored = try await backend.restore()
      return await jobs.complete { [self] in
        let entries = restored.map { signed in
          state.withLock { $0.entries.append(signed, as: .restored) }
        }
        if !entries.isEmpty { post(TransactionsUpdated(transactions: entries)) }
        post(RestoreFinished())
        return entries
      }
    } catch {
      let error = PaymentError(wrapping: error)
      await jobs.complete { self.post(RestoreFailed(error: error)) }
      throw error
    }
  }

  /// Acknowledges a transaction, so that the store stops delivering it.
  ///
  /// Call this only once the grant is safely stored. Finishing twice does nothing, and neither
  /// does finishing a transaction that is still purchasing or deferred.
  public func finish(
    _ transaction: PaymentTransaction, file: StaticString = #fileID, line: UInt = #line
  ) {
    traceFinish(of: transaction.payment.productId, file: file, line: line)
    jobs.add { await self.finishNow(transaction) }
  }

  /// The same as ``finish(_:file:line:)``, to pass as a function. A trace cannot name its caller.
  @_disfavoredOverload
  public func finish(_ transaction: PaymentTransaction) {
    traceFinish(of: transaction.payment.productId, by: "App")
    jobs.add { await self.finishNow(transaction) }
  }

  /// Draws a call to finish in the trace. It is no event, so nothing else would show it.
  package func traceFinish(
    of productId: String, by caller: String? = nil, file: StaticString = #fileID, line: UInt = #line
  ) {
    center.trace?.recordCall("finish \(productId)", from: caller, to: self, file: file, line: line)
  }

  /// Finishes an entry. Call it from one of the serial jobs.
  func finishNow(_ transaction: PaymentTransaction) async {
    guard let entry = state.withLock({ $0.entries.finishable(transaction) }) else { return }
    if let id = entry.purchasedId { return await finishNow(transactionId: id) }
    remove { $0.id == entry.id }
  }

  /// Finishes a purchase, delivered to this queue or not. Call it from one of the serial jobs.
  package func finishNow(transactionId id: String) async {
    do {
      try await backend.finish(transactionId: id)
      remove { $0.purchasedId == id }
    } catch {
      post(StoreWorkFailed(work: "finish transaction \(id)", error: error))
    }
  }

  private func remove(where isFinished: (PaymentTransaction) -> Bool) {
    let removed = state.withLock { $0.entries.remove(where: isFinished) }
    if !removed.isEmpty { post(TransactionsRemoved(transactions: removed)) }
  }

  /// Connects afresh, so that the store delivers every unfinished transaction again.
  /// Call it when the app returns to the foreground or the network comes back.
  public func reconnect() {
    jobs.add { [self] in
      state.withLock { $0.connection.take() }?.cancel()
      await connectIfNeeded()
    }
  }

  /// Disconnects for good, as the end of the app's process does.
  package func close() {
    state.withLock { $0.isClosed = true }
    state.withLock { $0.connection.take() }?.cancel()
  }

  /// Connects, and returns the error if that fails. Call it from one of the serial jobs.
  @discardableResult
  package func connectIfNeeded() async -> (any Error)? {
    guard state.withLock({ $0.connection == nil && !$0.isClosed }) else { return nil }
    do {
      let connection = try await backend.connect { [weak self] update in
        guard let self else { return }
        jobs.add { self.receive(update) }
      }
      state.withLock { $0.connection = $0.isClosed ? nil : connection }
      return nil
    } catch {
      post(StoreWorkFailed(work: "connect to the store", error: error))
      return error
    }
  }

  private func receive(_ update: StoreUpdate) {
    if let storefront = update.storefront {
      let previous = state.withLock { exchange(&$0.storefront, with: storefront) }
      if let previous, previous != storefront { post(StorefrontChanged(storefront: storefront)) }
    }
    let entries = state.withLock { state in update.transactions.map { state.entries.receive($0) } }
    if !entries.isEmpty { post(TransactionsUpdated(transactions: entries, arePushed: true)) }
    if !update.revocations.isEmpty { post(TransactionsRevoked(transactions: update.revocations)) }
    if !update.amendments.isEmpty || !update.renewalInfos.isEmpty || update.needsSnapshot {
      post(
        PurchasesAmended(
          transactions: update.amendments, renewalInfos: update.renewalInfos,
          needsSnapshot: update.needsSnapshot, context: update.context))
    }
    if !update.promotedPayments.isEmpty { askAboutPromoted(update.promotedPayments) }
  }

  private func askAboutPromoted(_ arrivals: [Payment]) {
    for payment in state.withLock({ exchange(&$0.promoted, with: []) }) + arrivals {
      let isWanted: Bool? = weakDelegate.ask("shouldAddPromoted", default: nil) {
        $0.paymentQueue(self, shouldAddPromoted: payment)
      }
      if isWanted == true { add(payment) }
      if isWanted == nil { state.withLock { $0.promoted.append(payment) } }
    }
  }

  private func post(_ event: some Event) { center.post(event, from: self) }
}
