import ShopbellStoreKit
import ShopbellTesting
import Testing

/// Writes down what StoreKit 1 tells it. Its conformances trap on a call off the main actor.
@MainActor
final class QueueWatcher: NSObject, @preconcurrency SKPaymentTransactionObserver,
  @preconcurrency SKPaymentQueueDelegate, @preconcurrency SKProductsRequestDelegate
{
  /// One line for each call, or for each transaction in it.
  private var calls: [String] = []
  private(set) var transactions: [SKPaymentTransaction] = []
  private(set) var response: SKProductsResponse?
  private(set) var error: (any Error)?
  private(set) var promoted: SKPayment?
  var finishes: Bool
  var answer: Bool = true

  init(finishes: Bool = true, isAdded: Bool = true) {
    self.finishes = finishes
    super.init()
    if isAdded { SKPaymentQueue.default().add(self) }
  }

  /// Settles, and returns the calls since the last time.
  func heard() async throws -> [String] {
    try await store.settle(awaitingListener: false)
    return exchange(&calls, with: [])
  }

  func heard(after actions: StoreAction...) async throws -> [String] {
    for action in actions { try await store.perform(action) }
    return try await heard()
  }

  func paymentQueue(_ queue: SKPaymentQueue, updatedTransactions updated: [SKPaymentTransaction]) {
    for transaction in updated {
      calls.append("\(transaction.payment.productIdentifier) \(transaction.transactionState)")
      if !transactions.contains(transaction) { transactions.append(transaction) }
      if finishes && transaction.transactionState != .purchasing {
        SKPaymentQueue.default().finishTransaction(transaction)
      }
    }
  }

  func paymentQueue(_ queue: SKPaymentQueue, removedTransactions removed: [SKPaymentTransaction]) {
    calls += removed.map { "\($0.payment.productIdentifier) removed" }
  }

  func paymentQueueRestoreCompletedTransactionsFinished(_ queue: SKPaymentQueue) {
    calls.append("restore finished")
  }

  func paymentQueue(
    _ queue: SKPaymentQueue, restoreCompletedTransactionsFailedWithError error: any Error
  ) {
    calls.append("restore failed")
    self.error = error
  }

  func paymentQueue(
    _ queue: SKPaymentQueue, shouldAddStorePayment payment: SKPayment, for product: SKProduct
  ) -> Bool {
    calls.append("should add \(product.productIdentifier)")
    promoted = payment
    return answer
  }

  func paymentQueueDidChangeStorefront(_ queue: SKPaymentQueue) {
    calls.append("storefront \(queue.storefront?.countryCode ?? "none")")
  }

  func paymentQueue(
    _ queue: SKPaymentQueue, didRevokeEntitlementsForProductIdentifiers ids: [String]
  ) {
    calls += ids.map { "\($0) revoked" }
  }

  func paymentQueue(
    _ queue: SKPaymentQueue, shouldContinue transaction: SKPaymentTransaction,
    in storefront: SKStorefront
  ) -> Bool {
    calls.append("should continue in \(storefront.countryCode)")
    return answer
  }

  func paymentQueueShouldShowPriceConsent(_ queue: SKPaymentQueue) -> Bool {
    calls.append("should show price consent")
    return answer
  }

  func productsRequest(_ request: SKProductsRequest, didReceive response: SKProductsResponse) {
    calls.append("products")
    self.response = response
  }

  func requestDidFinish(_ request: SKRequest) { calls.append("request finished") }

  func request(_ request: SKRequest, didFailWithError error: any Error) {
    calls.append("request failed")
    self.error = error
  }

  @discardableResult
  func start(_ request: SKRequest) async throws -> [String] {
    request.delegate = self
    request.start()
    return try await heard()
  }

  @discardableResult
  func buy(_ id: String, _ adjust: (SKMutablePayment) -> Void = { _ in }) async throws -> [String] {
    let payment = payment(for: id)
    adjust(payment)
    SKPaymentQueue.default().add(payment)
    return try await heard()
  }

  var lastErrorCode: SKError.Code? { (transactions.last?.error as? SKError)?.code }
}

func payment(for id: String) -> SKMutablePayment {
  let payment = SKMutablePayment()
  payment.productIdentifier = id
  return payment
}

var account: CustomerAccount { get throws { try store.simulator.account(of: "alice") } }
