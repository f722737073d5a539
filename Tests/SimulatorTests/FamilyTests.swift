import ShopbellSimulator
import ShopbellStore
import Testing

@Suite struct FamilyTests {
  @Test func eachMemberHasTransactionsOfTheirOwn() throws {
    let shop = try Shop("share a b; buy a pro.monthly; buy a coins; advance 1 month")
    let (own, shared) = (try shop.transactions("a"), try shop.transactions("b"))
    #expect(shared.map(\.inAppOwnershipType?.rawValue) == ["FAMILY_SHARED", "FAMILY_SHARED"])
    #expect(Set(shared.map(\.transactionId)).isDisjoint(with: own.map(\.transactionId)))
    #expect(shared[1].originalTransactionId == shared[0].transactionId)
    #expect(shared[0].appTransactionId != own[0].appTransactionId)
    #expect(try shop.only("unshare a b").transaction?.revocationType?.rawValue == "FAMILY_REVOKE")
  }

  @Test func aFamilyHoldsFiveOthers() throws {
    let shop = try Shop("share a b; share a c; share a d; share a e; share a f")
    #expect(shop.refusal("share a g")?.code == .limitReached)
    #expect(try shop.store.customers().contains("g") == false)
  }

  @Test func membersFollowGraceExtensionsAndPlanChanges() throws {
    let shop = try Shop("grace 3 days; share a b; buy a pro.monthly; extend a pro.monthly 2 days")
    #expect(try shop.transactions("b").map(\.expiresDate) == [date("2027-02-03")])
    try shop.run("fail-billing a; advance 34 days; expect b status pro.monthly grace")
    try shop.run(
      "advance 3 days; expect b lacks pro.monthly; fix-billing a; expect b has pro.monthly")
    #expect(try shop.run("buy a team.monthly").last?.row == "b REVOKE 5")
  }

  @Test func aMemberCanPayForTheirOwnBesideASharedOne() throws {
    let shop = try Shop("share a b; buy a pro.monthly; buy b basic.monthly")
    #expect(try shop.store.account(of: "b").access == ["basic.monthly", "pro.monthly"])
    #expect(shop.refusal("refund b pro.monthly")?.code == .notFound)
  }
}
