import ShopbellEvents
import ShopbellFaults
import ShopbellSimulator
import ShopbellStore

func searchSlide(center: EventCenter) async throws {
  final class App: TransactionObserver, AppDriver {
    let queue: PaymentQueue, disk: SimulatedDisk
    var packs: Int { disk.read("packs") ?? 0 }

    init(_ launch: AppLaunch, _ center: EventCenter = EventCenter()) {
      let store = TracedStore(launch.backend, center)
      queue = PaymentQueue(backend: store, center: center)
      disk = launch.disk
      center.draw("launch") { queue.addObserver(self) }
    }

    // It saves first and finishes last. What could go wrong?
    func paymentQueue(_: PaymentQueue, didUpdate all: [PaymentTransaction]) {
      for transaction in all where transaction.state == .purchased {
        guard (try? disk.write(packs + 1, to: "packs")) != nil else { return }
        queue.center.draw("save packs = \(packs)", from: "App", to: "Disk")
        queue.finish(transaction)
      }
    }

    // The driver: how a search works the app, and asks what it has given.
    func buy(_ id: String) {
      queue.center.draw("tap") { queue.add(Payment(productId: id)) }
    }
    func restore() async throws { try await queue.restore() }
    func settle() async { await queue.settle() }
    func granted() -> Granted { Granted(units: ["coins": packs]) }
  }

  let catalog = try Catalog(products: [.consumable("coins", price: "0.99")])
  var search = FaultSearch(catalog: catalog) { App($0) }
  search.patience = .zero  // settle() waits for all of this app's work.
  guard let fault = try await search.run() else { return print("No fault.") }
  print(fault.description)

  // Those few steps are a scenario. Play it again, with the trace on.
  search = FaultSearch(catalog: catalog) { App($0, center) }
  search.patience = .zero
  let again = try await search.replay(fault.scenario)
  print("Played again: \(again?.detail ?? "no fault").")
}
