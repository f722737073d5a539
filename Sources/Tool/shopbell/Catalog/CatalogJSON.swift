import ShopbellSimulator
import ShopbellStore

/// What `shopbell catalog --json` prints. Values are spelled as in a `.storekit` file.
struct CatalogJSON: Encodable {
  let storefront: String
  let currency: String
  let locale: String
  let products: [Entry]

  init(_ catalog: Catalog) {
    storefront = catalog.settings.storefront.countryCode
    currency = catalog.settings.storefront.currency
    locale = catalog.settings.locale
    products = catalog.products.map { Entry($0, settings: catalog.settings) }
  }

  struct Entry: Encodable {
    let id: String
    let type: String
    let name: String
    let price: Nullable<String>
    let period: Nullable<String>
    let groupID: Nullable<String>
    let level: Nullable<Int>
    let familyShareable: Bool
    let introOffer: Nullable<Offer>
    let promotionalOffers: [Offer]
    let codeOffers: [Offer]
    let winBackOffers: [Offer]

    init(_ product: CatalogProduct, settings: CatalogSettings) {
      func offers(_ type: OfferType) -> [Offer] {
        product.offers.filter { $0.terms.type == type }.map(Offer.init)
      }
      id = product.id
      type = product.typeName
      name =
        product.storeProduct(storefront: settings.storefront, locale: settings.locale).displayName
      price = Nullable(product.price?.decimal.description)
      period = Nullable(product.period?.iso8601)
      groupID = Nullable(product.groupId)
      level = Nullable(product.level)
      familyShareable = product.isFamilyShareable
      introOffer = Nullable(offers(.introductory).first)
      promotionalOffers = offers(.promotional)
      codeOffers = offers(.code)
      winBackOffers = offers(.winBack)
    }
  }

  struct Offer: Encodable {
    let id: String?
    let paymentMode: String
    let period: Nullable<String>
    let numberOfPeriods: Int
    let price: String

    init(_ offer: CatalogOffer) {
      id = offer.terms.id
      paymentMode = offer.modeName
      period = Nullable(offer.terms.period?.iso8601)
      numberOfPeriods = offer.terms.periodCount
      price = offer.terms.price.decimal.description
    }
  }

  /// An optional that is written as `null`, where `Encodable` would drop its key.
  struct Nullable<Value: Encodable>: Encodable {
    let value: Value?

    init(_ value: Value?) { self.value = value }

    func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
  }
}
