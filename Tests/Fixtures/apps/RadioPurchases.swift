import StoreKit
import UIKit

/// A StoreKit 1 observer with callbacks. Its state is touched on the main queue only.
final class RadioPurchases: NSObject, SKPaymentTransactionObserver, SKProductsRequestDelegate,
  @unchecked Sendable
{
  typealias Completion = @Sendable () -> Void

  static let shared: RadioPurchases = RadioPurchases()
  static let productIds: Set<String> = ["basic.monthly", "pro.monthly", "unlock"]

  private let queue = SKPaymentQueue.default()
  private var request: SKProductsRequest?
  private var wanted: (id: String, completion: Completion)?
  private var purchaseCompletions: [String: Completion] = [:]
  private var restoreCompletion: Completion?
  private var unverified: [SKPaymentTransaction] = []
  private var isVerifying = false
  private var needsVerifying = false
  private var ends = RadioKeychain.load()

  var unlocked: Set<String> { Set(ends.filter { $0.value > Date() }.keys) }

  func start() {
    queue.add(self)
    _ = NotificationCenter.default.addObserver(
      forName: UIApplication.willEnterForegroundNotification, object: nil, queue: nil
    ) { _ in DispatchQueue.main.async { self.verify() } }
    verify()
  }

  func buy(_ id: String, completion: @escaping Completion) {
    guard wanted == nil, purchaseCompletions[id] == nil else { return completion() }
    wanted = (id, completion)
    request = SKProductsRequest(productIdentifiers: [id])
    request?.delegate = self
    request?.start()
  }

  func restore(completion: @escaping Completion) {
    guard restoreCompletion == nil else { return completion() }
    restoreCompletion = completion
    queue.restoreCompletedTransactions()
  }

  func productsRequest(_ request: SKProductsRequest, didReceive response: SKProductsResponse) {
    let product = response.products.first
    DispatchQueue.main.async { self.pay(for: product) }
  }

  func request(_ request: SKRequest, didFailWithError error: any Error) {
    DispatchQueue.main.async { self.pay(for: nil) }
  }

  func paymentQueue(_ queue: SKPaymentQueue, updatedTransactions updated: [SKPaymentTransaction]) {
    DispatchQueue.main.async { for transaction in updated { self.handle(transaction) } }
  }

  func paymentQueue(_ queue: SKPaymentQueue, didRevokeEntitlementsForProductIdentifiers: [String]) {
    DispatchQueue.main.async { self.verify() }
  }

  func paymentQueueRestoreCompletedTransactionsFinished(_ queue: SKPaymentQueue) {
    if !Bug.isOn(.emptyRestoreNeverEnds) { DispatchQueue.main.async { self.endRestore() } }
  }

  func paymentQueue(_ queue: SKPaymentQueue, restoreCompletedTransactionsFailedWithError: any Error)
  {
    if !Bug.isOn(.failedRestoreNeverEnds) { DispatchQueue.main.async { self.endRestore() } }
  }

  private func pay(for product: SKProduct?) {
    guard let (id, completion) = wanted.take() else { return }
    guard let product else { return completion() }
    purchaseCompletions[id] = completion
    queue.add(SKPayment(product: product))
  }

  private func endRestore() {
    verify()
    restoreCompletion.take()?()
  }

  private func handle(_ transaction: SKPaymentTransaction) {
    switch transaction.transactionState {
    case .purchased, .restored:
      unverified.append(transaction)
      if Bug.isOn(.emptyRestoreNeverEnds) { endRestore() } else { verify() }
    case .failed:
      if !Bug.isOn(.failuresNotFinished) { queue.finishTransaction(transaction) }
    case .deferred:
      if Bug.isOn(.askToBuyNeverAnswers) { return }
    default:
      if Bug.isOn(.finishesWhilePurchasing) { queue.finishTransaction(transaction) }
      return
    }
    purchaseCompletions.removeValue(forKey: transaction.payment.productIdentifier)?()
  }

  /// One request at a time, and another after it if anything has happened meanwhile.
  private func verify() {
    needsVerifying = isVerifying
    guard !isVerifying else { return }
    isVerifying = true
    let covered = unverified.count
    RadioReceipt.fetchEnds { ends in
      DispatchQueue.main.async { [self] in
        isVerifying = false
        guard let ends else {
          return DispatchQueue.main.asyncAfter(deadline: .now() + 10) { self.verify() }
        }
        self.ends = ends
        RadioKeychain.save(ends)
        for transaction in unverified.prefix(covered) { queue.finishTransaction(transaction) }
        unverified.removeFirst(covered)
        if needsVerifying { verify() }
      }
    }
  }
}
