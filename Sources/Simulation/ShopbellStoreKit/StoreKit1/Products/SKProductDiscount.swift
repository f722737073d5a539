import Foundation
import ShopbellStore

/// An introductory or promotional offer of a subscription.
open class SKProductDiscount: NSObject, @unchecked Sendable {
  /// How an offer is paid for.
  @nonexhaustive(warn) public enum PaymentMode: UInt, Sendable {
    /// A reduced price for each of several periods.
    case payAsYouGo
    /// One charge for the whole length.
    case payUpFront
    /// No charge.
    case freeTrial
  }

  /// How a customer comes by an offer.
  @nonexhaustive(warn) public enum `Type`: UInt, Sendable {
    /// New subscribers get it without asking.
    case introductory
    /// The app applies it with an ``SKPaymentDiscount``.
    case subscription
  }

  private let offer: StoreOffer
  private let locale: Locale

  /// Makes an empty discount, for a subclass to fill.
  public override init() {
    (offer, locale) = (StoreOffer(type: .introductory, mode: .payAsYouGo, periodCount: 0), .current)
  }

  init(offer: StoreOffer, in locale: Locale) { (self.offer, self.locale) = (offer, locale) }

  /// The id of a promotional offer.
  open var identifier: String? { offer.id }
  /// What each charge costs.
  open var price: NSDecimalNumber { NSDecimalNumber(decimal: offer.price.decimal) }
  /// The locale to format the price with.
  open var priceLocale: Locale { locale }
  /// The number of charges.
  open var numberOfPeriods: Int { offer.periodCount }
  /// How a customer comes by it.
  open var type: `Type` { offer.type == .introductory ? .introductory : .subscription }

  /// What each charge buys.
  open var subscriptionPeriod: SKProductSubscriptionPeriod {
    SKProductSubscriptionPeriod(period: offer.period)
  }

  /// How it is paid for.
  open var paymentMode: PaymentMode {
    switch offer.mode {
    case .freeTrial: .freeTrial
    case .payAsYouGo: .payAsYouGo
    default: .payUpFront
    }
  }
}
