import ShopbellFaults
import ShopbellSimulator
import Testing

@Suite struct FindingBugsTests {
  static let brokenRules: [Bug: FaultRule] = [
    .neverFinishesRenewals: .nothingUnfinished, .neverFinishesConsumables: .nothingUnfinished,
    .grantsEveryDelivery: .grantedAtMostOnce, .remembersGrantInSecondWrite: .grantedAtMostOnce,
    .waitsForeverAfterAskToBuy: .buyingWorks,
    .finishesBeforeGranting: .everyChargeGranted, .finishesDespiteFailedSave: .everyChargeGranted,
    .clearsBeforeRestoring: .paidAccessGiven, .restoresExpiredPlans: .noUnpaidAccess,
    .ignoresGrace: .paidAccessGiven, .givesAccessDuringRetry: .noUnpaidAccess,
    .keepsUpgradedPlan: .noUnpaidAccess, .dropsSeenIds: .noUnpaidAccess,
  ]

  @Test(arguments: Bug.allCases)
  func theDefaultSearchFindsAndShrinks(_ bug: Bug) async throws {
    let search = FaultSearch(catalog: catalog) { HandWrittenApp($0, bug: bug) }
    let fault = try #require(try await search.run())
    #expect(fault.steps.count <= 8, "\(fault)")
    #expect(fault.isRepeatable)
    // The two bugs that are not listed break one rule or another, depending on the product.
    if let rule = Self.brokenRules[bug] { #expect(fault.rule == rule, "\(fault)") }

    let again = try await search.replay(fault.scenario)
    #expect(again?.rule == fault.rule)
    #expect(again?.steps == fault.steps)
    try StoreSimulator(catalog: catalog).run(fault.scenario)

    let mended = FaultSearch(catalog: catalog) { HandWrittenApp($0, bug: nil) }
    #expect(try await mended.replay(fault.scenario) == nil)
  }
}
