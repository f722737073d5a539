import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellStore
import WallpaperPurchases

/// The app without its screens. Commands and pages both work through it.
@MainActor
final class Shop {
  let center: EventCenter
  let data: DataFolder
  let preferences: Preferences
  let store: any TestStore
  let purchases: Purchases
  let checkout: Checkout
  let catalogLoader: CatalogLoader
  /// Only the shop sets it.
  let liveAccount: MainActorValue<Account>
  var onProgress: (String) -> Void = { _ in }

  private var latestRefresh: Task<Void, any Error>?
  private var purchasesSeenAt: Date?

  /// With no `server`, the store is a simulator in the data folder.
  init(data: DataFolder, catalog: String?, server: String?, center: EventCenter) async throws {
    let location = try catalog.map { try CatalogLocation($0, cache: HTTPCache(folder: data.cache)) }
    try data.url.createFolder()
    self.center = center
    self.data = data
    liveAccount = MainActorValue(Account(), center: center, named: "account")
    preferences = try Preferences(url: data.preferences, center: center)
    catalogLoader = CatalogLoader(location: location, center: center)
    checkout = Checkout(lockFile: data.paymentLock, center: center)
    let confirm: PaymentPrompt.Confirmation = { [checkout] in await checkout.confirm($0) }
    if let server {
      store = try await ServerStore(address: server, confirm: confirm)
    } else {
      store = try LocalStore(folder: data.store, center: center, confirm: confirm)
    }
    let storage = PurchaseFile(url: data.purchases(from: store))
    // A damaged file is reported here once, and not by each job that would meet it.
    _ = try storage.loadUnlocks()
    purchases = Purchases(
      backend: store.backend, verifier: store.verifier, clock: store.clock,
      storage: storage, center: center)
    try await refresh()
    center.observe(EntitlementsChanged.self, owner: self, on: MainActor.self) { shop, _ in
      shop.adopt(shop.account)
    }
  }

  var account: Account { liveAccount.value }
  var catalog: WallpaperCatalog { catalogLoader.catalog.value }

  private var purchasesChangedAt: Date? { data.purchases(from: store).modificationDate }

  /// Brings ``account`` up to date. Calls take turns, so an old answer never replaces a newer one.
  func refresh() async throws {
    let refresh = Task { [previous = latestRefresh] in
      _ = await previous?.result
      try await loadAccount()
    }
    latestRefresh = refresh
    try await refresh.value
  }

  /// Looks for changes by other processes, cheaply enough to do every second.
  func catchUp() async throws {
    try preferences.reload()
    if try await store.state() != account.storeState
      || purchasesChangedAt != purchasesSeenAt
    {
      try await refresh()
    }
  }

  private func loadAccount() async throws {
    var latest = Account(storeState: try await store.state())
    purchasesSeenAt = purchasesChangedAt
    try await purchases.refresh()
    do {
      latest.subscription = try await purchases.subscription()
      latest.listings = try await purchases.listings()
      if latest.listings.isEmpty {
        center.post(Warning(text: "The store sells nothing from Wallpapers.storekit."), from: self)
      }
    } catch {
      // What is already paid for stays usable while the store is out of order.
      center.post(Warning(text: "The store is not answering properly: \(error)"), from: self)
    }
    catalogLoader.advance(to: latest.storeState.now)
    await catalogLoader.match(purchases.unlocks)
    adopt(latest)
  }

  /// Access is read last, and from the verified purchases alone.
  private func adopt(_ base: Account) {
    var latest = base
    latest.membership = purchases.membership
    latest.credits = purchases.credits
    latest.unlocks = purchases.unlocks
    if latest != account { liveAccount.value = latest }
  }
}
