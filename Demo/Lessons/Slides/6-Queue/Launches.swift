import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

func queueSlide(center: EventCenter) async throws {
  final class CrashingApp: TransactionObserver {
    func paymentQueue(_: PaymentQueue, didUpdate all: [PaymentTransaction]) {
      for transaction in all where transaction.state == .purchased {
        print("  The coins arrive, but the app dies before it saves them.")
      }
    }
  }

  final class HealthyApp: TransactionObserver {
    func paymentQueue(
      _ queue: PaymentQueue, didUpdate all: [PaymentTransaction]
    ) {
      for transaction in all where transaction.state == .purchased {
        print("  The coins arrive. The app saves them, and then finishes.")
        queue.finish(transaction)  // "I have it. You may forget it."
      }
    }
  }

  let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
  let store = try StoreSimulator(catalog: catalog)
  let phone = try store.device(for: "alice")

  func launch(_ app: some TransactionObserver, buys: Bool) async throws {
    print("Alice launches the app\(buys ? " and buys coins" : "").")
    let queue = PaymentQueue(backend: phone, center: center)
    queue.addObserver(app)
    if buys { queue.add(Payment(productId: "coins")) }
    await queue.settle()
    queue.removeObserver(app)  // Here the app and its queue are gone.
  }

  try await launch(CrashingApp(), buys: true)
  try await launch(HealthyApp(), buys: false)  // The store tries again.
  try await launch(HealthyApp(), buys: false)  // Nothing is owed now.
  print("She paid \(try store.account(of: "alice").charged) in all.")
}
