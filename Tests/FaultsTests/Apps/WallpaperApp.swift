import ShopbellFaults
import ShopbellStore
import WallpaperPurchases

/// The demo's purchase code, on the search's disk.
struct WallpaperApp: AppDriver {
  private struct Storage: PurchaseStorage {
    let disk: SimulatedDisk

    func loadGrants() async throws -> [Grant] { try await disk.grantStore().loadGrants() }
    func save(_ grant: Grant) async throws { try await disk.grantStore().save(grant) }
    func loadUnlocks() -> [Unlock] { disk.read("unlocks") ?? [] }

    func updateUnlocks(_ change: @Sendable (inout [Unlock]) -> Void) throws -> [Unlock] {
      var unlocks = loadUnlocks()
      change(&unlocks)
      try disk.write(unlocks, to: "unlocks")
      return unlocks
    }
  }

  private let purchases: Purchases

  init(_ launch: AppLaunch) async throws {
    purchases = Purchases(
      backend: launch.backend, verifier: launch.verifier, clock: launch.clock,
      storage: Storage(disk: launch.disk))
    try await purchases.refresh()
  }

  /// Each pack has a credit spent at once, so that spending meets crashes and refunds too.
  func buy(_ productId: String) async throws {
    let item = Merchandise(productId: productId)!
    _ = try await purchases.buy(item)
    if item == .credits {
      _ = try await purchases.spendCredit(on: Unlock(id: "\(purchases.unlocks.count)"))
    }
  }

  func restore() async throws { _ = try await purchases.restore() }
  func settle() async { await purchases.queue.settle() }

  func granted() async throws -> Granted {
    // The app shows only its best membership, so a plan behind a lifetime purchase is asked for.
    var access = [purchases.membership]
    if purchases.membership == .lifetime, let status = try await purchases.subscription(),
      [.trial, .active, .grace].contains(status.phase)
    {
      access.append(status.plan)
    }
    let packs = (purchases.credits + purchases.unlocks.count) / Merchandise.creditsPerPack
    return Granted(
      access: Set(access.compactMap { $0?.productId }),
      units: [Merchandise.credits.productId: packs])
  }
}
