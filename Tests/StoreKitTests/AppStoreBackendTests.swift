import Foundation
import ShopbellTesting
import TestSupport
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

@Suite struct AppStoreBackendTests {
  @Test func entitlementsOnTheGuidesBackendHaveNoFault() async throws {
    var search = FaultSearch.storeKit(catalog: catalog) { QueueOnStoreKit($0) }
    search.seeds =
      0..<(ProcessInfo.processInfo.environment["SHOPBELL_SEEDS"].flatMap(Int.init) ?? 20)
    try await search.expectNoFault()
  }

  @Test(.storeKit(catalog)) func productsAndCancellationPassThrough() async throws {
    let queue = PaymentQueue(backend: AppStoreBackend())
    #expect(try await queue.products(for: ["unlock"]).products.map(\.displayPrice) == ["$19.99"])
    try await store.perform(.cancelNextPurchase("alice"))
    let error = await #expect(throws: PaymentError.self) {
      try await queue.purchase(Payment(productId: "unlock"))
    }
    #expect(error?.code == .cancelled)
  }

  @Test func theGuideShowsTheBackendThatIsTested() throws {
    func read(_ path: String) throws -> String {
      try String(contentsOf: Repository.root.appending(path: path), encoding: .utf8)
    }
    let source = try read("Tests/StoreKitTests/AppStoreBackend.swift")
    let isShown = try read("docs/storekit.md").contains(source.drop { $0 != "/" })
    #expect(isShown)
  }
}
