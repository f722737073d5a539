import Foundation
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing
import WallpaperPurchases

struct PurchasesTests {
  let store: StoreSimulator
  let storage = MemoryPurchaseStorage()

  init() throws { store = try StoreSimulator(catalog: StoreKitFile.catalog()) }

  func launch(storage: (any PurchaseStorage)? = nil, trusting bundleId: String? = nil) async throws
    -> Purchases
  {
    let purchases = Purchases(
      backend: try store.device(for: "me"),
      verifier: LocalTestingVerifier(bundleId: bundleId ?? store.bundleId),
      clock: store.clock, storage: storage ?? self.storage)
    try await purchases.refresh()
    return purchases
  }

  @Test func theEmbeddedCatalogIsTheFile() throws {
    let file = Repository.root.appending(path: "Demo/Wallpapers/Wallpapers.storekit")
    let documented = try Catalog(data: Data(contentsOf: file), fileName: file.lastPathComponent)
    #expect(try StoreKitFile.catalog() == documented)
  }

  @Test func theTrialIsOfferedOnlyOnce() async throws {
    let purchases = try await launch()
    #expect(
      try await purchases.listings()[0].terms
        == "Free for 1 week, then $2.99 a month. Renews automatically until you cancel.")
    _ = try await purchases.buy(.monthly)
    #expect(
      try await purchases.listings()[1].terms
        == "$19.99 a year. Renews automatically until you cancel.")
  }

  @Test(arguments: [
    ("", PlanStatus.Phase.trial, true), ("advance 8 days", .active, true),
    ("cancel me pro.monthly\nadvance 7 days", .expired, false),
    ("fail-billing me\nadvance 8 days", .billingRetry, false),
    ("grace 16 days\nfail-billing me\nadvance 8 days", .grace, true),
    ("advance 8 days\nrefund me pro.monthly", .refunded, false),
  ])
  func accessFollowsThePlan(lines: String, phase: PlanStatus.Phase, isMember: Bool) async throws {
    let purchases = try await launch()
    _ = try await purchases.buy(.monthly)
    try store.run(lines)
    await purchases.queue.settle()
    #expect(try await purchases.subscription()?.phase == phase)
    #expect((purchases.membership == .monthly) == isMember)
  }

  @Test func eachCreditUnlocksOneWallpaperUntilItIsRefunded() async throws {
    let purchases = try await launch()
    _ = try await purchases.buy(.credits)
    for id in ["a", "a", "b", "c", "d", "e"] {
      #expect(try await purchases.spendCredit(on: Unlock(id: id)))
    }
    #expect(try await !purchases.spendCredit(on: Unlock(id: "f")))
    #expect(try await launch().unlocks.map(\.id) == ["a", "b", "c", "d", "e"])
    try store.run("refund me credits.5")
    #expect(try await launch().unlocks.isEmpty)
  }

  @Test func aPurchaseThatFailsVerificationUnlocksNothingAndIsNotLost() async throws {
    let wary = try await launch(trusting: "another.app")
    await #expect(throws: VerificationFailure.self) { try await wary.buy(.credits) }
    #expect(wary.credits == 0)
    #expect(try await launch().credits == 5)
  }

  @Test func aNewDeviceGetsTheUnlockButNotTheCredits() async throws {
    let old = try await launch()
    for item in [Merchandise.lifetime, .credits] { _ = try await old.buy(item) }
    let new = try await launch(storage: MemoryPurchaseStorage())
    #expect(try await new.restore() == [.lifetime])
    #expect(new.membership == .lifetime && new.credits == 0)
  }
}
