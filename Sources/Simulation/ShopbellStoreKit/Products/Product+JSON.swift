import Foundation
import ShopbellStore

extension Product {
  /// The product as JSON, under the keys that Xcode's test store uses.
  public var jsonRepresentation: Data { PayloadJSON.encode(ProductJSON(self)) }
}

private struct ProductJSON: Encodable {
  struct Attributes: Encodable {
    let description: [String: String]
    let icuLocale: String
    let isFamilyShareable: Int
    let kind: String
    let name: String
    let offerName: String
    let offers: [Price]
    let subscriptionFamilyId: String?
    let subscriptionFamilyName: String?
    let subscriptionFamilyRank: Int?
  }

  struct Price: Encodable {
    let currencyCode: String
    let discounts: [Discount]?
    let priceFormatted: String
    let priceString: String
    let recurringSubscriptionPeriod: String?
  }

  struct Discount: Encodable {
    let modeType: String
    let numOfPeriods: Int
    let offerId: String?
    let priceFormatted: String
    let priceString: String
    let recurringSubscriptionPeriod: String
    let type: String

    init(_ offer: Product.SubscriptionOffer) {
      (type, offerId, modeType) = (offer.type.rawValue, offer.id, offer.paymentMode.rawValue)
      (priceFormatted, priceString) = (offer.displayPrice, offer.price.description)
      (recurringSubscriptionPeriod, numOfPeriods) = (offer.period.iso8601, offer.periodCount)
    }
  }

  let attributes: Attributes
  let id: String
  let type: String = "in-apps"

  init(_ product: Product) {
    let (listing, plan) = (product.listing, product.subscription)
    let price = Price(
      currencyCode: listing.currency, discounts: plan?.allOffers.map(Discount.init),
      priceFormatted: product.displayPrice, priceString: product.price.description,
      recurringSubscriptionPeriod: plan?.subscriptionPeriod.iso8601)
    id = product.id
    attributes = Attributes(
      description: ["standard": product.description],
      icuLocale: "\(listing.locale)@currency=\(listing.currency)",
      isFamilyShareable: product.isFamilyShareable ? 1 : 0, kind: product.type.rawValue,
      name: product.displayName, offerName: product.id, offers: [price],
      subscriptionFamilyId: plan?.subscriptionGroupID,
      subscriptionFamilyName: plan?.groupDisplayName, subscriptionFamilyRank: plan?.groupLevel)
  }
}
