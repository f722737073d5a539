import ShopbellTesting
import Testing

@Suite struct FeatureSearchTests {
  private func search(honoring ids: [String] = ProApp.productIds) -> FaultSearch {
    var search = FaultSearch.storeKit(catalog: catalog) { _ in ProApp(honoring: ids) }
    search.productIds = ProApp.productIds
    search.features = ["pro": ProApp.productIds]
    search.seeds = 0..<25
    return search
  }

  @Test func anAppWithOneFlagAndTheRealDateHasNoFault() async throws {
    try await search().expectNoFault()
  }

  @Test func aProductThatDoesNotUnlockItsFeatureIsFound() async throws {
    let fault = try #require(try await search(honoring: ["pro.monthly", "pro.yearly"]).run())
    #expect(fault.rule == .paidAccessGiven && fault.detail.hasPrefix("pro is locked"))
    #expect(fault.scenario.contains("unlock"))
  }

  @Test func aNameThatIsNoProductOrFeatureIsAMistakeAndNoFault() async {
    var search = search()
    search.features = [:]
    let error = await #expect(throws: FaultSearchError.self) {
      try await search.replay("# app: buy unlock")
    }
    #expect(error?.description.contains("features") == true)
  }

  @Test(arguments: ["has", "lacks"])
  func expectingAProductThatAFeatureReplacesIsAMistake(word: String) async {
    let error = await #expect(throws: FaultSearchError.self) {
      try await search().replay("app buy unlock\napp expect \(word) unlock")
    }
    #expect(error?.description.contains(#"granted as the feature "pro""#) == true)
  }

  @Test func aFeatureOfAnUnknownProductIsRefused() async {
    var search = search()
    search.features = ["pro": ["typo"]]
    let error = await #expect(throws: FaultSearchError.self) { try await search.run() }
    #expect(error?.description.contains("typo") == true)
  }

  @Test func aPurchaseThatNeverStartsIsReportedWithTheAppsError() async throws {
    let fault = try #require(try await search().replay("# app: buy coins"))
    #expect(fault.rule == .buyingWorks && fault.detail.contains("NotSold"))
  }
}
