import Foundation
import ShopbellStore

#if os(Linux)
  internal import ShopbellStoreKit
#else
  internal import StoreKit
#endif

extension StoreProduct {
  init(_ product: Product) async {
    self.init(
      id: product.id, type: ProductType(product.type), displayName: product.displayName,
      description: product.description, price: Money(product.price),
      currency: product.priceFormatStyle.currencyCode,
      locale: product.priceFormatStyle.locale.identifier,
      isFamilyShareable: product.isFamilyShareable)
    if let terms = product.subscription { subscription = await Plan(terms) }
  }
}

extension StoreProduct.Plan {
  fileprivate init?(_ terms: Product.SubscriptionInfo) async {
    guard let period = BillingPeriod(terms.subscriptionPeriod) else { return nil }
    await self.init(
      groupId: terms.subscriptionGroupID, groupName: terms.groupDisplayName,
      level: terms.groupLevel, period: period,
      introductoryOffer: terms.introductoryOffer.map { StoreOffer($0, type: .introductory) },
      promotionalOffers: terms.promotionalOffers.map { StoreOffer($0, type: .promotional) },
      winBackOffers: terms.winBackOffers.map { StoreOffer($0, type: .winBack) },
      isEligibleForIntroOffer: terms.isEligibleForIntroOffer)
  }
}

extension StoreOffer {
  fileprivate init(_ offer: Product.SubscriptionOffer, type: OfferType) {
    let mode: OfferDiscountType =
      switch offer.paymentMode {
      case .freeTrial: .freeTrial
      case .payAsYouGo: .payAsYouGo
      case .payUpFront: .payUpFront
      default: OfferDiscountType(rawValue: offer.paymentMode.rawValue)
      }
    self.init(
      id: offer.id, type: type, mode: mode, price: Money(offer.price),
      period: BillingPeriod(offer.period), periodCount: offer.periodCount)
  }
}

extension ProductType {
  fileprivate init(_ type: Product.ProductType) {
    self =
      switch type {
      case .consumable: .consumable
      case .nonConsumable: .nonConsumable
      case .nonRenewable: .nonRenewing
      case .autoRenewable: .autoRenewable
      default: ProductType(rawValue: type.rawValue)
      }
  }
}

extension BillingPeriod {
  /// It is nil for a unit that Apple adds later.
  fileprivate init?(_ period: Product.SubscriptionPeriod) {
    switch period.unit {
    case .day: self = .days(period.value)
    case .week: self = .weeks(period.value)
    case .month: self = .months(period.value)
    case .year: self = .years(period.value)
    @unknown default: return nil
    }
  }
}

extension Money {
  /// Rounds to the nearest thousandth, since a `Decimal` may have any number of places.
  fileprivate init(_ price: Decimal) {
    var (exact, rounded) = (price * 1000, Decimal())
    NSDecimalRound(&rounded, &exact, 0, .plain)
    self.init(thousandths: NSDecimalNumber(decimal: rounded).int64Value)
  }
}
