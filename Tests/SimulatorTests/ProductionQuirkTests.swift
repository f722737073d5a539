import Foundation
import ShopbellSimulator
import ShopbellStore
import Testing

@Suite struct ProductionQuirkTests {
  @Test func aReissuedPeriodHasANewIdAndTheSameLineItem() throws {
    let shop = try Shop("buy a pro.monthly; advance 40 days; reissue a pro.monthly")
    let (all, account) = (try shop.transactions(), try shop.store.account(of: "a"))
    #expect(Set(all.map(\.transactionId)).count == 3)
    #expect(all[1].webOrderLineItemId == all[2].webOrderLineItemId)
    #expect(all[0].webOrderLineItemId != all[1].webOrderLineItemId)
    #expect(all[1].purchaseDate == all[2].purchaseDate && all[1].expiresDate == all[2].expiresDate)
    #expect(account.subscriptions[0].transaction.unverifiedPayload == all[2])
    #expect(account.charged == "19.98")
    try shop.run("advance 1 month; expect a charged 29.97")
  }

  @Test(arguments: [0, 1]) func aRefundUnderEitherIdRevokesThePeriodOnce(place: Int) throws {
    let shop = try Shop("buy a pro.monthly; reissue a pro.monthly")
    let id = try shop.transactions()[place].transactionId
    #expect(try shop.only("refund a pro.monthly id=\(id)").row == "a REFUND 5")
    #expect(try shop.transactions().allSatisfy { $0.revocationDate != nil })
    try shop.run("expect a refunded 9.99; expect-refusal refund a pro.monthly")
    try shop.run("reverse-refund a pro.monthly; expect a has pro.monthly")
  }

  @Test func anExpiryCanComeWithNoIntent() throws {
    let shop = try Shop("buy a pro.monthly; advance 1 day")
    let info = try #require(shop.only("expire a pro.monthly no-intent").renewalInfo)
    #expect(info.expirationIntent == nil && info.autoRenewStatus == .off)
  }

  @Test(arguments: [
    ("advance 3 days", true), ("extend a pro.monthly 9 days; advance 35 days", true),
    ("refund a pro.monthly", false), ("advance 1 day; expire a pro.monthly no-intent", false),
    ("cancel a pro.monthly; advance 1 month", false),
  ])
  func entitlementsSurviveBoth(lines: String, keepsAccess: Bool) async throws {
    let (shop, grants) = (try Shop(), MemoryGrantStore())
    let queue = PaymentQueue(backend: try shop.store.device(for: "a"))
    let entitlements = Entitlements(
      queue: queue, verifier: LocalTestingVerifier(bundleId: shop.store.bundleId), grants: grants,
      clock: shop.store.clock)
    try await queue.purchase(Payment(productId: "pro.monthly"))
    for line in ["reissue a pro.monthly", lines, "expect a unfinished 0"] {
      try shop.run(line)
      await queue.settle()
    }
    #expect(entitlements.access(to: "pro.monthly") == (keepsAccess ? .yes : .no))
    #expect(grants.loadGrants().count == 1)
  }
}
