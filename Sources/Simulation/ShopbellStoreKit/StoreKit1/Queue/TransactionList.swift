import ShopbellStore
import Synchronization

/// The objects in StoreKit 1's queue, and which payment or purchase each stands for.
final class TransactionList: Sendable {
  private struct Row {
    let transaction: SKPaymentTransaction
    /// Only a payment that the app added in this launch has one.
    let paymentNumber: Int?
  }

  private let rows = Mutex<[Row]>([])

  var all: [SKPaymentTransaction] { rows.withLock { $0.map(\.transaction) } }

  func append(_ transaction: SKPaymentTransaction, paymentNumber: Int? = nil) {
    rows.withLock { $0.append(Row(transaction: transaction, paymentNumber: paymentNumber)) }
  }

  /// The object for a purchased entry of the payment queue: its payment's, or an earlier delivery's.
  func transaction(for entry: PaymentTransaction) -> SKPaymentTransaction? {
    rows.withLock { rows in
      rows.first { entry.paymentNumber != nil && $0.paymentNumber == entry.paymentNumber }
        ?? rows.first { $0.transaction.transactionIdentifier == entry.purchasedId }
    }?.transaction
  }

  @discardableResult
  func remove(where isRemoved: (SKPaymentTransaction) -> Bool) -> [SKPaymentTransaction] {
    rows.withLock { rows in
      defer { rows.removeAll { isRemoved($0.transaction) } }
      return rows.map(\.transaction).filter(isRemoved)
    }
  }
}
