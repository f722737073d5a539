// Solution 6: The transaction queue
//
// Saving before finishing gives "at least once". Remembering the id makes it
// "exactly once".

import ShopbellStore

final class CoinObserver: TransactionObserver {
  private let purse: Purse

  init(purse: Purse) { self.purse = purse }

  func paymentQueue(
    _ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]
  ) {
    for transaction in transactions {
      if transaction.state == .failed { queue.finish(transaction) }
      // A real app verifies first. That is the next lesson.
      guard let signed = transaction.signed else { continue }
      let id = signed.unverifiedPayload.transactionId

      do {
        if !purse.hasCredited(id) { try purse.credit(100, for: id) }
        queue.finish(transaction)
      } catch {
        // It stays unfinished, so the store will deliver it again.
      }
    }
  }
}
