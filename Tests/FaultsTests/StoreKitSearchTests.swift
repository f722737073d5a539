import ShopbellTesting
import Testing

@Suite struct StoreKitSearchTests {
  @Test(arguments: [Bug.ignoresApprovals, .finishesBeforeGranting, .grantsEveryDelivery])
  func aBugInAStoreKitAppIsFoundAndShrunk(_ bug: Bug) async throws {
    let search = FaultSearch.storeKit(catalog: catalog) { StoreKitApp($0, bug: bug) }
    let fault = try #require(try await search.run())
    #expect(fault.steps.count <= 8 && fault.isRepeatable, "\(fault)")
    #expect(try await search.replay(fault.scenario)?.rule == fault.rule)
  }

  @Test func aCorrectStoreKitAppHasNoFault() async throws {
    var search = FaultSearch.storeKit(catalog: catalog) { StoreKitApp($0, bug: nil) }
    search.seeds = 0..<max(longRun.count / 6, 1)
    try await search.expectNoFault()
  }
}
