import ShopbellTesting
import Testing

@Suite struct StoreKit1SearchTests {
  func search(bug: StoreKit1App.Bug?) -> FaultSearch {
    var search = FaultSearch.storeKit(catalog: catalog) { await StoreKit1App($0, bug: bug) }
    // Settling covers every callback, so the app needs no time of its own.
    search.patience = .zero
    return search
  }

  @Test(arguments: [
    (StoreKit1App.Bug.addsObserverLate, FaultRule.nothingUnfinished),
    (.leavesFailuresUnfinished, .nothingUnfinished), (.finishesBeforeGranting, .everyChargeGranted),
  ])
  func aClassicBugIsFoundAndShrunk(_ bug: StoreKit1App.Bug, breaks rule: FaultRule) async throws {
    let fault = try #require(try await search(bug: bug).run())
    #expect(fault.rule == rule && fault.steps.count <= 4 && fault.isRepeatable, "\(fault)")
    #expect(try await search(bug: nil).replay(fault.scenario) == nil)
  }

  @Test func aCorrectAppHasNoFault() async throws {
    var search = search(bug: nil)
    search.seeds = 0..<max(longRun.count / 6, 1)
    try await search.expectNoFault()
  }
}
