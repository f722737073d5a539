import Foundation
import ShopbellStore

/// Something that the store sells, as StoreKit 1 shows it.
open class SKProduct: NSObject, @unchecked Sendable {
  /// What a period is counted in.
  @nonexhaustive(warn) public enum PeriodUnit: UInt, Sendable {
    /// 24 hours.
    case day
    /// Seven days.
    case week
    /// A calendar month.
    case month
    /// Twelve calendar months.
    case year
  }

  private let listing: StoreProduct

  /// Makes an empty product, for a subclass to fill.
  public override init() { listing = StoreProduct(id: "", type: .consumable) }

  init(listing: StoreProduct) { self.listing = listing }

  /// The product id.
  open var productIdentifier: String { listing.id }
  /// The name in the customer's language.
  open var localizedTitle: String { listing.displayName }
  /// The description in the customer's language.
  open var localizedDescription: String { listing.description }
  /// The standard price.
  open var price: NSDecimalNumber { NSDecimalNumber(decimal: listing.price?.decimal ?? 0) }
  /// The customer's locale with the storefront's currency, to format prices with.
  open var priceLocale: Locale {
    Locale(identifier: "\(listing.locale)@currency=\(listing.currency)")
  }
  /// Whether a purchase reaches the buyer's family.
  open var isFamilyShareable: Bool { listing.isFamilyShareable }
  /// The group of an auto-renewable subscription.
  open var subscriptionGroupIdentifier: String? { listing.subscription?.groupId }

  /// The time between the renewals of an auto-renewable subscription.
  open var subscriptionPeriod: SKProductSubscriptionPeriod? {
    listing.subscription.map { SKProductSubscriptionPeriod(period: $0.period) }
  }

  /// The introductory offer, whether or not this customer qualifies.
  open var introductoryPrice: SKProductDiscount? {
    listing.subscription?.introductoryOffer.map { SKProductDiscount(offer: $0, in: priceLocale) }
  }

  /// The promotional offers.
  open var discounts: [SKProductDiscount] {
    listing.subscription?.promotionalOffers.map { SKProductDiscount(offer: $0, in: priceLocale) }
      ?? []
  }

  /// False, as Apple no longer hosts content.
  open var isDownloadable: Bool { false }
  /// Empty, as Apple no longer hosts content.
  open var downloadContentLengths: [NSNumber] { [] }
  /// Empty, as Apple no longer hosts content.
  open var downloadContentVersion: String { "" }
}

/// How long a subscription or a discount runs before the next charge.
open class SKProductSubscriptionPeriod: NSObject, @unchecked Sendable {
  private let period: BillingPeriod?

  /// Makes a period of no length, for a subclass to fill.
  public override init() { period = nil }

  init(period: BillingPeriod?) { self.period = period }

  /// The number of units.
  open var numberOfUnits: Int { period?.count ?? 0 }

  /// What is counted.
  open var unit: SKProduct.PeriodUnit {
    switch period?.unit {
    case .day, nil: .day
    case .week: .week
    case .month: .month
    case .year: .year
    }
  }
}
