import ShopbellEvents
import ShopbellStore
import Synchronization

/// What stands behind ``SKPaymentQueue`` during one launch: StoreKit 1's view of the payment queue.
final class StoreKit1Queue: Sendable {
  private struct State {
    /// The observation of finishes. An app that never uses this queue has none, and gets no jobs.
    var following: EventToken?
    var isRestoring = false
    var paymentCount = 0
    /// News that waits for an observer.
    var promoted: [Payment] = []
    var revokedIds: [String] = []
  }

  let launch: StoreKit1Launch
  let transactions: TransactionList = TransactionList()
  let observers: QueueObservers
  private let payments: PaymentRunner
  private let state = Mutex(State())

  /// Whether the app has added an observer or a payment, or has restored.
  var isInUse: Bool { state.withLock { $0.following != nil } }
  var priceConsent: PriceConsent { PriceConsent(launch: launch, observers: observers) }

  init(launch: StoreKit1Launch) {
    self.launch = launch
    observers = QueueObservers(center: launch.center)
    payments = PaymentRunner(launch: launch, observers: observers)
  }

  static func ofCaller(_ call: String) throws -> StoreKit1Queue {
    guard let queue = try StoreKitScope.client(for: call).updates?.storeKit1 else {
      throw StoreKitSessionError(.closed, "the session is closed")
    }
    queue.launch.noteCall(from: try StoreKitScope.find(for: call))
    return queue
  }

  // MARK: The app's calls

  func add(_ observer: any SKPaymentTransactionObserver) {
    observers.add(observer)
    launch.run { [self] in
      follow()
      let waiting = transactions.all
      if waiting.contains(where: { $0.transactionState == .purchased }) {
        await launch.updateReceipt()
      }
      let isFirst = await !observers.areListening
      await launch.callApp { observers.begin(with: waiting) }
      if isFirst { await priceConsent.showUnlessDelegateObjects() }
      await tellWaitingNews()
    }
  }

  func add(_ details: SKPayment.Details) {
    guard !details.productId.isEmpty, details.quantity >= 1 else {
      return launch.report(
        .invalidCall, "a payment needs a product id, and a quantity of at least 1")
    }
    let transaction = SKPaymentTransaction(details, .purchasing, in: self)
    let number = state.withLock { state in
      state.paymentCount += 1
      return state.paymentCount
    }
    launch.run { [self] in
      follow()
      // A declined request sends nothing, so asking again is the only sign that it is over.
      transactions.remove {
        $0.transactionState == .deferred && $0.payment.productIdentifier == details.productId
      }
      transactions.append(transaction, paymentNumber: number)
      await launch.callApp { observers.tell(updated: [transaction]) }
    }
    payments.start(transaction, number: number)
  }

  func finish(_ transaction: SKPaymentTransaction) {
    let (productId, progress) = (transaction.payment.productIdentifier, transaction.progress)
    if case .purchasing = progress {
      return launch.report(
        .invalidCall, "the app finished \(productId) while it was still purchasing")
    }
    launch.queue.traceFinish(of: productId, by: "App")
    if case .purchased(let purchase) = progress {
      launch.backend.willFinish(transactionId: purchase.transactionId)
    }
    launch.run { [self] in
      guard transactions.all.contains(transaction) else { return }
      switch progress {
      case .purchasing, .deferred: return
      case .purchased(let purchase):
        await launch.queue.finishNow(transactionId: purchase.transactionId)
      case .failed, .restored:
        // As with a purchase, a finish that is lost shows only in the transaction coming back.
        if let id = progress.localId {
          _ = try? await launch.backend.changeRecords(.finish(id: id))
        }
        await remove { $0 === transaction }
      }
    }
  }

  func restore(username: String?) {
    guard !state.withLock({ exchange(&$0.isRestoring, with: true) }) else { return }
    launch.run { [self] in
      follow()
      do {
        let records = try await launch.backend.changeRecords(
          .restore(applicationUsername: username))
        let restored = takeIn(records)
        launch.usingReceipt { try $0.update() }
        await launch.callApp { observers.tell(updated: restored) }
        // As a job of its own, the end comes after the finishing that the observers asked for.
        endRestore("restoreCompletedTransactionsFinished") {
          $0.paymentQueueRestoreCompletedTransactionsFinished(.default())
        }
      } catch {
        endRestore("restoreCompletedTransactionsFailed") {
          $0.paymentQueue(.default(), restoreCompletedTransactionsFailedWithError: SKError(error))
        }
      }
    }
  }

  // MARK: The payment queue's events

  func receive(_ event: TransactionsUpdated) {
    // The restored entries there are those of `AppStore.sync()`, which StoreKit 1 does not hear.
    let entries = event.transactions.filter { $0.state == .purchased }
    guard !entries.isEmpty else { return }
    ifFollowing { [self] in
      let purchased = entries.compactMap(takeIn)
      if await observers.areListening { await launch.updateReceipt() }
      await launch.callApp { observers.tell(updated: purchased) }
    }
  }

  func receive(_ event: TransactionsRevoked) {
    let lasting = event.transactions.map(\.unverifiedPayload)
      .filter { $0.type == .nonConsumable || $0.type == .autoRenewable }
    state.withLock { $0.revokedIds += lasting.map(\.productId) }
    ifFollowing { await self.tellWaitingNews() }
  }

  func receive(promoted payment: Payment) {
    state.withLock { $0.promoted.append(payment) }
    ifFollowing { await self.tellWaitingNews() }
  }

  /// The store sends its own unfinished transactions again when the app comes to the front.
  func receive(_ event: PurchasesAmended) {
    guard event.needsSnapshot else { return }
    ifFollowing { [self] in
      let local = transactions.all.filter { $0.progress.localId != nil }
      await launch.callApp { observers.tell(updated: local) }
      await priceConsent.showUnlessDelegateObjects()
    }
  }

  func receive(_ event: StorefrontChanged) {
    ifFollowing { [self] in
      await launch.callApp {
        observers.tell("didChangeStorefront") { $0.paymentQueueDidChangeStorefront(.default()) }
      }
    }
  }

  // MARK: Steps of the jobs

  /// Drops all that only the device knows of, once a test has erased the store's history.
  func forgetTransactions() async {
    state.withLock { ($0.promoted, $0.revokedIds) = ([], []) }
    transactions.remove { [.failed, .restored, .deferred].contains($0.transactionState) }
    for local in (try? launch.backend.records())?.transactions ?? [] {
      _ = try? await launch.backend.changeRecords(.finish(id: local.id))
    }
  }

  /// Takes in all that is unfinished, the first time that the app uses the queue.
  private func follow() {
    guard !isInUse else { return }
    let token = launch.center.observe(TransactionsRemoved.self, from: launch.queue, owner: self) {
      queue, event in
      let ids = Set(event.transactions.compactMap(\.purchasedId))
      queue.launch.run { await queue.remove { $0.transactionIdentifier.map(ids.contains) == true } }
    }
    state.withLock { $0.following = token }
    if let records = try? launch.backend.records() { _ = takeIn(records) }
    for entry in launch.queue.transactions where entry.state == .purchased { _ = takeIn(entry) }
  }

  private func ifFollowing(_ job: @escaping @Sendable () async -> Void) {
    if isInUse { launch.run(job) }
  }

  private func takeIn(_ entry: PaymentTransaction) -> SKPaymentTransaction? {
    guard let info = entry.signed?.unverifiedPayload else { return nil }
    let progress = SKPaymentTransaction.Progress.purchased(AppReceipt.Purchase(info))
    if let known = transactions.transaction(for: entry) {
      known.progress = progress
      return known
    }
    let new = SKPaymentTransaction(SKPayment.Details(entry.payment), progress, in: self)
    transactions.append(new)
    return new
  }

  /// Adds the device's own transactions that are not in the queue yet, and returns them.
  private func takeIn(_ records: DeviceRecords) -> [SKPaymentTransaction] {
    let knownIds = Set(transactions.all.compactMap(\.progress.localId))
    let new = records.transactions.filter { !knownIds.contains($0.id) }
      .map { SKPaymentTransaction($0, in: self) }
    for transaction in new { transactions.append(transaction) }
    return new
  }

  private func remove(where isFinished: @Sendable (SKPaymentTransaction) -> Bool) async {
    let removed = transactions.remove(where: isFinished)
    guard !removed.isEmpty else { return }
    await launch.callApp {
      observers.tell("removedTransactions") {
        $0.paymentQueue(.default(), removedTransactions: removed)
      }
    }
  }

  private func endRestore(
    _ name: String, _ call: @escaping @MainActor (any SKPaymentTransactionObserver) -> Void
  ) {
    launch.run { [self] in
      await launch.callApp {
        state.withLock { $0.isRestoring = false }
        observers.tell(name) { call($0) }
      }
    }
  }

  private func tellWaitingNews() async {
    guard await observers.areListening else { return }
    let (revokedIds, promoted) = state.withLock {
      (exchange(&$0.revokedIds, with: []), exchange(&$0.promoted, with: []))
    }
    if !revokedIds.isEmpty {
      await launch.updateReceipt()
      await launch.callApp {
        observers.tell("didRevokeEntitlements") {
          $0.paymentQueue(
            .default(), didRevokeEntitlementsForProductIdentifiers: Set(revokedIds).sorted())
        }
      }
    }
    for payment in promoted {
      guard let listing = try? launch.backend.products(for: [payment.productId]).first else {
        continue
      }
      let (details, product) = (SKPayment.Details(payment), SKProduct(listing: listing))
      await launch.callApp {
        let isWanted = observers.ask("shouldAddStorePayment") {
          $0.paymentQueue(
            .default(), shouldAddStorePayment: SKPayment(details: details), for: product)
        }
        if isWanted { add(details) }
      }
    }
  }
}
