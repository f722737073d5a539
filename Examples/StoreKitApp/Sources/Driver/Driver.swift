// swift build --traits Shopbell && shopbell check-app .build/debug/Driver --catalog Products.storekit
#if Shopbell
  import Paywall
  import ShopbellAppCheck

  @main struct Driver: AppUnderTest {
    private let store: Store

    init() throws {
      let file = URL.documentsDirectory.appending(path: "wallet.json")
      let saved = try? JSONDecoder().decode(Wallet.self, from: Data(contentsOf: file))
      store = Store(wallet: saved ?? Wallet()) {
        try JSONEncoder().encode($0).write(to: file, options: .atomic)
      }
    }

    func buy(_ productId: String) async throws {
      if let product = Product(rawValue: productId) { try await store.purchase(product) }
    }

    func restore() async throws { try await store.restore() }

    func granted() -> Granted {
      Granted(
        access: Set(store.owned.map(\.rawValue)),
        units: ["coins": store.wallet.packs.values.reduce(0, +)])
    }
  }
#else
  @main enum Driver {
    static func main() { print("Build the driver with --traits Shopbell.") }
  }
#endif
