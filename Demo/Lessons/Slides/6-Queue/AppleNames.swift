import Foundation
import ShopbellSimulator
import ShopbellStore
import ShopbellStoreKit

@MainActor func appleNamesSlide() async throws {
  final class Ours: TransactionObserver {
    func paymentQueue(
      _ queue: PaymentQueue, didUpdate all: [PaymentTransaction]
    ) {
      for one in all where one.state == .purchased {
        print("Ours: I have the \(one.payment.productId).")
        queue.finish(one)
      }
    }
  }
  final class Apples: NSObject, SKPaymentTransactionObserver {
    func paymentQueue(
      _ queue: SKPaymentQueue, updatedTransactions all: [SKPaymentTransaction]
    ) {
      for one in all where one.transactionState == .purchased {
        print("Apple's: I have the \(one.payment.productIdentifier).")
        queue.finishTransaction(one)
      }
    }
  }

  // Alice pays, and the app is gone before anybody observes.
  let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
  let phone = try StoreSimulator(catalog: catalog).device(for: "alice")
  try await PaymentQueue(backend: phone).purchase(Payment(productId: "coins"))
  let (ours, apples) = (Ours(), Apples())

  print("A launch with Apple's names:")
  try await StoreKitSession(device: phone).run { session in
    SKPaymentQueue.default().add(apples)
    try await session.settle()
  }

  print("A launch with ours, and a new purchase:")
  let queue = PaymentQueue(backend: phone)
  queue.addObserver(ours)
  queue.add(Payment(productId: "coins"))
  await queue.settle()
  extendLifetime((ours, apples))
}
