import ShopbellFaults
import ShopbellStoreKit

/// An app on StoreKit 2, which can be given a bug that concerns its coins.
actor StoreKitApp: AppDriver {
  private let disk: SimulatedDisk
  private let bug: Bug?

  init(_ launch: AppLaunch, bug: Bug?) {
    disk = launch.disk
    self.bug = bug
    Task.detached {
      guard bug != .ignoresApprovals else { return }
      for await result in Transaction.updates { try? await self.grant(result.payloadValue) }
    }
  }

  func buy(_ productId: String) async throws {
    if case .success(let result) = try await Product.products(for: [productId])[0].purchase() {
      try await grant(result.payloadValue)
    }
  }

  func restore() async throws { try await AppStore.sync() }

  func granted() async -> Granted {
    var granted = Granted(units: ["coins": disk.read("coins", as: [UInt64].self)?.count ?? 0])
    for await case .verified(let transaction) in Transaction.currentEntitlements {
      granted.access.insert(transaction.productID)
    }
    return granted
  }

  private func grant(_ transaction: Transaction) async throws {
    if bug == .finishesBeforeGranting { await transaction.finish() }
    let ids: [UInt64] = disk.read("coins") ?? []
    if transaction.productType == .consumable,
      !ids.contains(transaction.id) || bug == .grantsEveryDelivery
    {
      try disk.write(ids + [transaction.id], to: "coins")
    }
    await transaction.finish()
  }
}
