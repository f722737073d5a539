import ShopbellStoreKit
import ShopbellTesting
import Testing

@Suite(.storeKit(catalog, start: start)) struct DescriptionTests {
  @Test func aPaywallCanNameItsTerms() async throws {
    let plan = try await product("pro.monthly")
    #expect(plan.subscription?.subscriptionPeriod.unit.localizedDescription == "Month")
    #expect(
      "\(SubscriptionPeriod.monthly), \(SubscriptionPeriod.everySixMonths)" == "1 Month, 6 Months")
    #expect(Product.SubscriptionOffer.PaymentMode.freeTrial.localizedDescription == "Free Trial")
    #expect(SubscriptionRenewalState(rawValue: 99).localizedDescription == "Unknown")
  }

  @Test func anAlertShowsTheCause() async throws {
    try await store.perform(.injectError(.purchase, .network))
    let error = await #expect(throws: (any Error).self) { try await buy("unlock") }
    #expect(error?.localizedDescription == "The store could not be reached.")
  }

  @Test func aPrintedTransactionShowsItsFields() async throws {
    let id = try await buy("unlock").id
    let text = "\(try #require(await Transaction.latest(for: "unlock")))"
    #expect(text.hasPrefix("verified(") && text.contains("unlock") && text.contains("\(id)"))
  }
}
