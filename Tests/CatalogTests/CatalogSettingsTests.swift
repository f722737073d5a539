import ShopbellSimulator
import ShopbellStore
import Testing

struct CatalogSettingsTests {
  private func settings(_ keys: String) throws -> CatalogSettings {
    try load(#"{"products": [], "settings": {\#(keys)}}"#).settings
  }

  @Test(arguments: [
    ("_askToBuyEnabled", CatalogSettings(askToBuy: true)),
    ("_disableDialogs", CatalogSettings(disablesDialogs: true)),
    ("_billingIssuesEnabled", CatalogSettings(interruptsPurchases: true)),
    ("_renewalBillingIssuesEnabled", CatalogSettings(failsRenewals: true)),
    ("_billingGracePeriodEnabled", CatalogSettings(hasGracePeriod: true)),
    ("_failTransactionsEnabled", CatalogSettings(injectedErrors: [.purchase: .unknown])),
  ])
  func readsEachSwitch(key: String, expected: CatalogSettings) throws {
    #expect(try settings(#""\#(key)": true"#) == expected)
    #expect(try settings(#""\#(key)": false"#) == CatalogSettings())
  }

  @Test(
    arguments: [(0, nil), (1, 108_000), (6, 30), (13, 300), (15, 30), (1005, 2), (14, nil)]
      as [(Int, Int?)])
  func readsTheTimeRate(rate: Int, seconds: Int?) throws {
    #expect(try settings(#""_timeRate": \#(rate)"#).monthLength == seconds.map { .seconds($0) })
  }

  @Test func readsOnlyEnabledErrors() throws {
    let errors = try settings(
      """
      "_storeKitErrors": [
        {"name": "Load Products", "enabled": true},
        {"name": "App Store Sync", "enabled": true, "current": {"type": "generic", "index": 2}},
        {"name": "Purchase", "enabled": true, "current": {"type": "purchase", "index": 1}},
        {"name": "Verification", "enabled": true, "current": {"type": "verification", "index": 99}},
        {"name": "App Transaction", "enabled": false, "current": {"type": "generic", "index": 3}}]
      """
    ).injectedErrors
    #expect(
      errors == [
        .loadProducts: .unknown, .sync: .network, .purchase: .productUnavailable,
        .verification: .invalidSignature,
      ])
  }

  @Test func theStorefrontSetsTheCurrency() throws {
    let australia = StorefrontInfo(countryCode: "AUS", id: "143460", currency: "AUD")
    #expect(try settings(#""_storefront": "AUS""#).storefront == australia)
    #expect(StorefrontInfo(countryCode: "usa") == .unitedStates)
    #expect(Set(StorefrontInfo.known.map(\.id)).count == 175)
  }
}
