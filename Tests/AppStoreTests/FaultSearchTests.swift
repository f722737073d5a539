// Elsewhere the backend calls Apple's StoreKit, which no test here can drive.
#if os(Linux)
  import Foundation
  import ShopbellAppStore
  import ShopbellTesting
  import Testing

  private struct QueueOnStoreKit: AppDriver {
    let queue = PaymentQueue(backend: AppStoreBackend())
    let entitlements: Entitlements

    init(_ launch: AppLaunch) {
      entitlements = Entitlements(
        queue: queue, verifier: launch.verifier, grants: launch.disk.grantStore(),
        clock: launch.clock, nonRenewingDurations: ["pass": .days(30)])
    }

    func buy(_ productId: String) async throws {
      try await queue.purchase(Payment(productId: productId))
    }
    func restore() async throws { try await queue.restore() }
    func settle() async { await queue.settle() }

    func granted() -> Granted {
      Granted(access: entitlements.productIds, units: ["coins": entitlements.units(of: "coins")])
    }
  }

  @Test func entitlementsOnTheAppStoreBackendHaveNoFault() async throws {
    var search = FaultSearch.storeKit(catalog: catalog) { QueueOnStoreKit($0) }
    search.seeds =
      0..<(ProcessInfo.processInfo.environment["SHOPBELL_SEEDS"].flatMap(Int.init) ?? 20)
    try await search.expectNoFault()
  }
#endif
