import ShopbellStore

/// An offer, with the rules on who may have it.
public struct CatalogOffer: Sendable, Hashable, Codable {
  /// Customers, by their history in the subscription group.
  public struct Audience: RawRepresentable, Sendable, Hashable, Codable, CaseIterable {
    /// The audience's name in a `.storekit` file.
    public let rawValue: String

    /// Makes an audience from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Those who have never subscribed.
    public static let new: Audience = Audience(rawValue: "new")
    /// Those who are subscribed now.
    public static let existing: Audience = Audience(rawValue: "existing")
    /// Those whose subscription has ended.
    public static let expired: Audience = Audience(rawValue: "expired")

    /// Every audience.
    public static let allCases: [Audience] = [.new, .existing, .expired]
  }

  /// The price and length. An offer code's id is its reference name, which customers redeem.
  public var terms: StoreOffer
  /// Who may redeem an offer code.
  public var eligibility: Set<Audience>
  /// Whether an offer code runs after the introductory offer instead of replacing it.
  public var isStackable: Bool
  /// Whether lapsed customers get a win-back offer. It stands in for Apple's criteria.
  public var isEligible: Bool

  /// Makes an offer.
  public init(
    terms: StoreOffer, eligibility: Set<Audience> = Set(Audience.allCases),
    isStackable: Bool = false, isEligible: Bool = true
  ) {
    self.terms = terms
    self.eligibility = eligibility
    self.isStackable = isStackable
    self.isEligible = isEligible
  }

  /// An introductory offer that costs nothing.
  public static func freeTrial(_ period: BillingPeriod) -> CatalogOffer {
    introductory(.freeTrial, period: period)
  }

  /// The offer that new subscribers get without asking.
  public static func introductory(
    _ mode: OfferDiscountType, price: Money = .zero, period: BillingPeriod, periodCount: Int = 1
  ) -> CatalogOffer {
    CatalogOffer(
      terms: StoreOffer(
        type: .introductory, mode: mode, price: price, period: period, periodCount: periodCount))
  }

  /// An offer for current and former subscribers, which the app's server signs.
  public static func promotional(
    _ id: String, _ mode: OfferDiscountType, price: Money = .zero, period: BillingPeriod,
    periodCount: Int = 1
  ) -> CatalogOffer {
    CatalogOffer(
      terms: StoreOffer(
        id: id, type: .promotional, mode: mode, price: price, period: period,
        periodCount: periodCount))
  }

  /// An offer that customers redeem by name. On a one-time product it has no period.
  public static func code(
    _ name: String, _ mode: OfferDiscountType, price: Money = .zero, period: BillingPeriod? = nil,
    periodCount: Int = 1, eligibility: Set<Audience> = Set(Audience.allCases),
    stackable: Bool = false
  ) -> CatalogOffer {
    CatalogOffer(
      terms: StoreOffer(
        id: name, type: .code, mode: mode, price: price, period: period, periodCount: periodCount),
      eligibility: eligibility, isStackable: stackable)
  }

  /// An offer for customers whose subscription has lapsed.
  public static func winBack(
    _ id: String, _ mode: OfferDiscountType, price: Money = .zero, period: BillingPeriod,
    periodCount: Int = 1, eligible: Bool = true
  ) -> CatalogOffer {
    CatalogOffer(
      terms: StoreOffer(
        id: id, type: .winBack, mode: mode, price: price, period: period, periodCount: periodCount),
      isEligible: eligible)
  }
}
