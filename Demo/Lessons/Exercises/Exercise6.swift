// Exercise 6: The transaction queue
//
// This works on a good day. Make every purchase worth exactly 100 coins on a
// bad one too: when the disk is full, and when the app dies at any line.
// Several transactions may arrive in one list.
//
// The purse is on disk, so it outlives the app. It has two methods:
//
//   try purse.credit(100, for: id)  // saves both, or throws and saves neither
//   purse.hasCredited(id)           // whether that id was ever saved
//
// Check your work with: swift run lessons check 6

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

      queue.finish(transaction)
      try? purse.credit(100, for: id)
    }
  }
}
