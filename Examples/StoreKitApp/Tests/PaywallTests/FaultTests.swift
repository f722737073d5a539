import Paywall
import ShopbellTesting
import Testing

@MainActor struct Driver: AppDriver {
  let store: Store

  init(_ launch: AppLaunch) {
    store = Store(wallet: launch.disk.read("wallet") ?? Wallet()) {
      try launch.disk.write($0, to: "wallet")
    }
  }

  func buy(_ productId: String) async throws {
    try await store.purchase(#require(Product(rawValue: productId)))
  }

  func restore() async throws { try await store.restore() }

  func granted() -> Granted {
    Granted(
      access: Set(store.owned.map(\.rawValue)),
      units: ["coins": store.wallet.packs.values.reduce(0, +)])
  }
}

@Test func theStoreHasNoFault() async throws {
  let catalog = try Catalog(named: "Products.storekit")
  try await FaultSearch.storeKit(catalog: catalog) { await Driver($0) }.expectNoFault()
}
