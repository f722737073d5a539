import Foundation

/// StoreKit 1's payment queue: it takes payments, and tells its observers what becomes of them.
///
/// ```swift
/// SKPaymentQueue.default().add(observer)
/// SKPaymentQueue.default().add(SKPayment(product: product))
/// ```
///
/// The object holds nothing. Each call goes to the store of the test that makes it.
///
/// - An unfinished transaction comes again at each launch, even a failed or restored one, and an
///   observer that is added late gets it then.
/// - A renewal arrives at once, whereas a device may hold it until the next launch.
/// - A restore gives a new transaction for each finished non-consumable and subscription period
///   that was not refunded. It fails while an error is injected into `sync`.
/// - Where Apple raises an exception, as for finishing a transaction that is still purchasing or
///   for a quantity below 1, the session's next ``StoreKitSession/settle()`` throws.
/// - A discount's signature covers `applicationUsername`. On a purchase, that name outlives the
///   launch only if it is a UUID.
/// - No transaction has hosted downloads.
open class SKPaymentQueue: NSObject, @unchecked Sendable {
  // Apps keep it unowned, as Apple's is never freed.
  private static let shared = SKPaymentQueue()

  /// Makes a queue that acts like the default one, for a subclass to change.
  public override init() {}

  /// The queue of the caller's store.
  open class func `default`() -> SKPaymentQueue { shared }

  /// Whether the customer may make payments.
  open class func canMakePayments() -> Bool { AppStore.canMakePayments }

  /// The object that answers the queue's questions. It is held weakly.
  open var delegate: (any SKPaymentQueueDelegate)? {
    get { queue("delegate")?.observers.delegate.value }
    set { queue("delegate")?.observers.delegate.value = newValue }
  }

  /// The customer's storefront.
  open var storefront: SKStorefront? {
    try? queue("storefront").map { SKStorefront(info: try $0.launch.backend.account().storefront) }
  }

  /// The transactions that are under way or unfinished, as the observers last heard of them.
  open var transactions: [SKPaymentTransaction] { queue("transactions")?.transactions.all ?? [] }

  /// The observers that are still alive.
  open var transactionObservers: [any SKPaymentTransactionObserver] {
    queue("transactionObservers")?.observers.all ?? []
  }

  /// Adds an observer, held weakly. It first hears of all that is unfinished.
  open func add(_ observer: any SKPaymentTransactionObserver) {
    queue("add(_:)")?.add(observer)
    (try? StoreKitScope.find(for: "add"))?.client.listeners.note(observer)
  }

  /// Stops telling an observer.
  open func remove(_ observer: any SKPaymentTransactionObserver) {
    // Apps call this from `deinit`, which may run after their store has closed.
    (try? StoreKitScope.find(for: "remove"))?.client.updates?.storeKit1.observers.remove(observer)
  }

  /// Starts a purchase, with a copy of the payment. Payments are made one at a time, in order.
  open func add(_ payment: SKPayment) { queue("add(_:)")?.add(payment.details) }

  /// Acknowledges a purchased, restored or failed transaction, so that it is not delivered again.
  ///
  /// Finishing one that is purchasing raises an exception at Apple, and here fails the test.
  open func finishTransaction(_ transaction: SKPaymentTransaction) {
    transaction.queue?.finish(transaction)
  }

  /// Delivers a new transaction for each finished non-consumable and subscription period.
  open func restoreCompletedTransactions() {
    restoreCompletedTransactions(withApplicationUsername: nil)
  }

  /// Restores, and puts this name in each restored payment. It does nothing while a restore runs.
  open func restoreCompletedTransactions(withApplicationUsername username: String?) {
    queue("restoreCompletedTransactions()")?.restore(username: username)
  }

  /// Lets the customer enter an offer code, which a test puts in `SimulatedDevice.sheets`.
  open func presentCodeRedemptionSheet() {
    try? StoreKitScope.client(for: "SKPaymentQueue.presentCodeRedemptionSheet()").startShowing(
      .offerCode)
  }

  /// Shows the price consent sheet that the delegate put off, if a rise still awaits consent.
  open func showPriceConsentIfNeeded() {
    guard let queue = queue("showPriceConsentIfNeeded()") else { return }
    queue.launch.run { await queue.priceConsent.show() }
  }

  /// Does nothing, as no transaction has downloads.
  open func start(_ downloads: [SKDownload]) {}
  /// Does nothing, as no transaction has downloads.
  open func pause(_ downloads: [SKDownload]) {}
  /// Does nothing, as no transaction has downloads.
  open func resume(_ downloads: [SKDownload]) {}
  /// Does nothing, as no transaction has downloads.
  open func cancel(_ downloads: [SKDownload]) {}

  private func queue(_ member: String) -> StoreKit1Queue? {
    try? StoreKit1Queue.ofCaller("SKPaymentQueue.\(member)")
  }
}
