import ShopbellSimulator
import ShopbellStore
import Testing

struct CatalogProductTests {
  @Test func showsAPlanWithItsOffers() throws {
    let product = try #require(load(quirkyCatalog)["pro.monthly"]).storeProduct(
      storefront: .unitedStates, locale: "en_US")
    #expect(product.displayPrice == "$4.99")
    #expect(product.subscription?.groupName == "Pro")
    #expect(product.subscription?.introductoryOffer?.period == .days(3))
    #expect(product.subscription?.promotionalOffers.map(\.id) == ["half $ off"])
    #expect(product.subscription?.winBackOffers.map(\.id) == ["back"])
  }

  @Test(arguments: [
    ("DEU", "de_DE", "1.299,00\u{A0}€"), ("KOR", "ko_KR", "₩1,299"), ("GBR", "en_GB", "£1,299.00"),
  ])
  func writesThePriceUnconverted(country: String, locale: String, text: String) throws {
    let storefront = try #require(StorefrontInfo(countryCode: country))
    let product = CatalogProduct.consumable("coins", price: "1299")
    #expect(product.storeProduct(storefront: storefront, locale: locale).displayPrice == text)
  }

  @Test(arguments: [
    ("en-GB", "en_GB"), ("en_AU", "en_US"), ("de_AT", "de"), ("zh_CN", "zh_Hans"),
    ("zh_TW", "zh_Hant"), ("fr", "Reference"),
  ])
  func picksTheClosestLanguage(locale: String, name: String) {
    let texts = ["en_US", "en_GB", "de", "zh_Hant", "zh_Hans"].map {
      CatalogProduct.Localization(locale: $0, displayName: $0)
    }
    let product = CatalogProduct(
      id: "a", type: .consumable, referenceName: "Reference", localizations: texts)
    #expect(product.storeProduct(storefront: .unitedStates, locale: locale).displayName == name)
  }

  @Test(
    arguments: [
      (.consumable("", price: "1"), "productID"),
      (.consumable("a", price: Money(thousandths: -1)), "displayPrice"),
      (.consumable("a", price: "1", offers: [.freeTrial(.days(3))]), "introductoryOffer"),
      (.subscription("a", price: "1", period: .days(0), group: "g"), "recurringSubscriptionPeriod"),
      (.subscription("a", price: "1", period: .days(1), group: ""), "subscriptionGroupID"),
      (
        .subscription(
          "a", price: "1", period: .days(1), group: "g", offers: [.code("c", .freeTrial)]),
        "codeOffers"
      ),
    ] as [(CatalogProduct, String)])
  func codeCannotBuildWhatNoStoreSells(product: CatalogProduct, key: String) {
    #expect(#expect(throws: CatalogError.self) { try Catalog(products: [product]) }?.key == key)
  }
}
