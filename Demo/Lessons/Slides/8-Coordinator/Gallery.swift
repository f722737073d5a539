import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

func coordinatorSlide(center: EventCenter) async throws {
  protocol Shop: Sendable { func unlock(_ id: String) async -> Bool }

  // The coordinator alone knows which screen comes next.
  final class Coordinator: Sendable {
    let shop: any Shop
    init(shop: any Shop) { self.shop = shop }
    func screen(afterTapOn id: String) async -> String {
      await shop.unlock(id) ? "picture" : "apology"
    }
  }

  struct ClosedShop: Shop {  // All that a test of the coordinator needs.
    func unlock(_ id: String) async -> Bool { false }
  }
  struct RealShop: Shop {
    let queue: PaymentQueue
    let owned: Entitlements  // It verifies, saves and finishes for you.
    func unlock(_ id: String) async -> Bool {
      _ = try? await queue.purchase(Payment(productId: id))
      return owned.access(to: id) == .yes
    }
  }

  // Only this part, the app's launch, names the real things.
  let catalog = try Catalog(products: [.nonConsumable("dunes", price: "2")])
  let phone = try StoreSimulator(catalog: catalog).device(for: "alice")
  let queue = PaymentQueue(backend: phone, center: center)
  let verifier = LocalTestingVerifier(bundleId: phone.simulator.bundleId)
  let owned = Entitlements(
    queue: queue, verifier: verifier, grants: MemoryGrantStore())
  await queue.settle()

  // The gallery knows no other screen, and no shop. It asks its delegate.
  let delegate = WeakDelegate<Coordinator>(center: center)
  for shop: any Shop in [ClosedShop(), RealShop(queue: queue, owned: owned)] {
    let coordinator = Coordinator(shop: shop)
    defer { extendLifetime(coordinator) }
    delegate.value = coordinator
    let next = await delegate.ask("screen", default: "gallery") {
      await $0.screen(afterTapOn: "dunes")
    }
    print("With a \(type(of: shop)), a tap leads to the \(next).")
  }
}
