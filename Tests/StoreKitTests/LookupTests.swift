import ShopbellStoreKit
import ShopbellTesting
import Testing

@Suite(.storeKit(catalog, start: start)) struct LookupTests {
  @Test func historyAndStatusCanBeAskedForByProductGroupOrTransaction() async throws {
    let first = try await buy("pro.monthly")
    let unlock = try await buy("unlock", .custom(key: "campaign", value: "spring"))
    try await buy("news.yearly")
    try store.simulator.perform(.advance(by: .months(1)))
    #expect(await productIDs(Transaction.all(for: "pro.monthly")).count == 2)

    var groups: [String] = []
    for await (group, statuses) in SubscriptionStatus.all where statuses.count == 1 {
      groups.append(group)
    }
    #expect(groups == ["1001", "1002"])

    let status = try #require(try await SubscriptionInfo.status(transactionID: first.id))
    #expect(status.transaction.unsafePayloadValue.reason == .renewal)
    #expect(try await SubscriptionInfo.status(transactionID: unlock.id) == nil)
  }

  @Test func olderSpellingsGiveTheSameAnswers() async throws {
    let transaction = try await buy("unlock")
    #expect(transaction.storefrontCountryCode == "USA" && transaction.currencyCode == "USD")
    #expect(transaction.environmentStringRepresentation == "Xcode")
    #expect(try await AppTransaction.shared.payloadValue.originalPlatform == .iOS)
  }

  @Test func aMonthFromTheLastOfJanuaryEndsWithFebruary() {
    #expect(
      SubscriptionPeriod.monthly.dateRange(referenceDate: start) == start..<start + 28 * 86_400)
  }
}
