import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

func queueSlide(center: EventCenter) async throws {
  final class App: TransactionObserver {
    let willCrash: Bool
    init(willCrash: Bool) { self.willCrash = willCrash }

    func paymentQueue(
      _ queue: PaymentQueue, didUpdate all: [PaymentTransaction]
    ) {
      for transaction in all where transaction.state == .purchased {
        if willCrash {
          print("  The coins arrive, but the app dies before it saves them.")
          return queue.center.drawCrash()
        }
        print("  The coins arrive. The app saves them, and then finishes.")
        queue.finish(transaction)  // "I have it. You may forget it."
      }
    }
  }

  // The store outlives the app. TracedStore and draw only add arrows.
  let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
  let store = try StoreSimulator(catalog: catalog)
  let backend = TracedStore(try store.device(for: "alice"), center)

  func launch(_ app: App, buys: Bool) async {
    print("Alice launches the app\(buys ? " and buys coins" : "").")
    let queue = PaymentQueue(backend: backend, center: center)
    center.draw(buys ? "launch" : "relaunch") { queue.addObserver(app) }
    await queue.settle()
    if buys { center.draw("tap") { queue.add(Payment(productId: "coins")) } }
    await queue.settle()
    queue.removeObserver(app)  // Here the app and its queue are gone.
  }

  await launch(App(willCrash: true), buys: true)
  await launch(App(willCrash: false), buys: false)
  await launch(App(willCrash: false), buys: false)
  print("She paid \(try store.account(of: "alice").charged) in all.")
}
