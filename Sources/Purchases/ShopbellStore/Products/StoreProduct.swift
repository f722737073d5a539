import Foundation

/// Something for sale, as one customer's storefront shows it.
public struct StoreProduct: Sendable, Hashable, Codable, Identifiable {
  /// The product id.
  public var id: String
  /// What kind of product it is.
  public var type: ProductType
  /// The name in the customer's language.
  public var displayName: String
  /// The description in the customer's language.
  public var description: String
  /// The standard price. A product with none cannot be bought.
  public var price: Money?
  /// The price's ISO 4217 currency, such as `USD`.
  public var currency: String
  /// The customer's locale, such as `en_US`.
  public var locale: String
  /// Whether a purchase reaches the buyer's family.
  public var isFamilyShareable: Bool
  /// The terms of an auto-renewable subscription, and nil for any other product.
  public var subscription: Plan?

  /// Makes a product.
  public init(
    id: String, type: ProductType, displayName: String = "", description: String = "",
    price: Money? = nil, currency: String = "USD", locale: String = "en_US",
    isFamilyShareable: Bool = false, subscription: Plan? = nil
  ) {
    self.id = id
    self.type = type
    self.displayName = displayName
    self.description = description
    self.price = price
    self.currency = currency
    self.locale = locale
    self.isFamilyShareable = isFamilyShareable
    self.subscription = subscription
  }

  /// The price as the customer writes it, such as "$4.99" or "4,99 €". Empty if there is none.
  public var displayPrice: String { price.map(displayPrice(of:)) ?? "" }

  /// Another amount, such as an offer's price, written like ``displayPrice``.
  public func displayPrice(of amount: Money) -> String {
    amount.decimal.formatted(.currency(code: currency).locale(Locale(identifier: locale)))
  }
}

extension StoreProduct {
  /// The terms of an auto-renewable subscription.
  public struct Plan: Sendable, Hashable, Codable {
    /// The subscription group. A customer holds one plan of a group at a time.
    public var groupId: String
    /// The group's name.
    public var groupName: String
    /// The plan's rank in its group, where 1 is the best.
    public var level: Int
    /// The time between renewals.
    public var period: BillingPeriod
    /// The offer that new subscribers get without asking.
    public var introductoryOffer: StoreOffer?
    /// Offers for current and former subscribers, which the app's server signs.
    public var promotionalOffers: [StoreOffer]
    /// Offers for customers whose subscription has lapsed.
    public var winBackOffers: [StoreOffer]
    /// Whether the customer may still have an introductory offer in this group. As in StoreKit,
    /// it can be true of a plan that has none.
    public var isEligibleForIntroOffer: Bool

    /// Makes a plan.
    public init(
      groupId: String, groupName: String = "", level: Int = 1, period: BillingPeriod,
      introductoryOffer: StoreOffer? = nil, promotionalOffers: [StoreOffer] = [],
      winBackOffers: [StoreOffer] = [], isEligibleForIntroOffer: Bool = true
    ) {
      self.groupId = groupId
      self.groupName = groupName
      self.level = level
      self.period = period
      self.introductoryOffer = introductoryOffer
      self.promotionalOffers = promotionalOffers
      self.winBackOffers = winBackOffers
      self.isEligibleForIntroOffer = isEligibleForIntroOffer
    }
  }
}
