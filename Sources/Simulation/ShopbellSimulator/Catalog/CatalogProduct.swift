import ShopbellStore

/// A product as its developer set it up, in every language and with every offer.
public struct CatalogProduct: Sendable, Hashable, Codable, Identifiable {
  /// The product id.
  public var id: String
  /// What kind of product it is.
  public var type: ProductType
  /// The developer's own name for it, shown where there is no localization.
  public var referenceName: String
  /// The price, in the currency of whichever storefront sells it. With none it cannot be bought.
  public var price: Money?
  /// Whether a purchase reaches the buyer's family.
  public var isFamilyShareable: Bool
  /// The name and description in each language.
  public var localizations: [Localization]
  /// The time between renewals. Only auto-renewable subscriptions have one.
  public var period: BillingPeriod?
  /// The subscription group. Only auto-renewable subscriptions have one.
  public var groupId: String?
  /// The subscription group's name.
  public var groupName: String?
  /// The rank in the subscription group, where 1 is the best.
  public var level: Int?
  /// The offers, of all types.
  public var offers: [CatalogOffer]

  /// Makes a product. The reference name is the id unless given.
  public init(
    id: String, type: ProductType, referenceName: String? = nil, price: Money? = nil,
    isFamilyShareable: Bool = false, localizations: [Localization] = [],
    period: BillingPeriod? = nil, groupId: String? = nil, groupName: String? = nil,
    level: Int? = nil, offers: [CatalogOffer] = []
  ) {
    self.id = id
    self.type = type
    self.referenceName = referenceName ?? id
    self.price = price
    self.isFamilyShareable = isFamilyShareable
    self.localizations = localizations
    self.period = period
    self.groupId = groupId
    self.groupName = groupName
    self.level = level
    self.offers = offers
  }

  /// The offer that new subscribers get without asking.
  public var introductoryOffer: CatalogOffer? { offers.first { $0.terms.type == .introductory } }

  /// The product as a new customer of `storefront` sees it.
  package func storeProduct(storefront: StorefrontInfo, locale: String) -> StoreProduct {
    let text = localization(for: locale)
    return StoreProduct(
      id: id, type: type, displayName: text?.displayName ?? referenceName,
      description: text?.description ?? "", price: price, currency: storefront.currency,
      locale: locale, isFamilyShareable: isFamilyShareable, subscription: plan)
  }

  private var plan: StoreProduct.Plan? {
    guard let period, let groupId else { return nil }
    let terms = offers.map(\.terms)
    return StoreProduct.Plan(
      groupId: groupId, groupName: groupName ?? groupId, level: level ?? 1, period: period,
      introductoryOffer: introductoryOffer?.terms,
      promotionalOffers: terms.filter { $0.type == .promotional },
      winBackOffers: terms.filter { $0.type == .winBack })
  }
}

extension CatalogProduct {
  /// A product that is used up and can be bought again.
  public static func consumable(_ id: String, price: Money?, offers: [CatalogOffer] = [])
    -> CatalogProduct
  {
    CatalogProduct(id: id, type: .consumable, price: price, offers: offers)
  }

  /// A product that is bought once and kept.
  public static func nonConsumable(
    _ id: String, price: Money?, familyShareable: Bool = false, offers: [CatalogOffer] = []
  ) -> CatalogProduct {
    CatalogProduct(
      id: id, type: .nonConsumable, price: price, isFamilyShareable: familyShareable, offers: offers
    )
  }

  /// A subscription whose length the app keeps track of.
  public static func nonRenewing(_ id: String, price: Money?, offers: [CatalogOffer] = [])
    -> CatalogProduct
  {
    CatalogProduct(id: id, type: .nonRenewing, price: price, offers: offers)
  }

  /// An auto-renewable subscription. Level 1 is the best in its group.
  public static func subscription(
    _ id: String, price: Money?, period: BillingPeriod, group: String, level: Int = 1,
    familyShareable: Bool = false, offers: [CatalogOffer] = []
  ) -> CatalogProduct {
    CatalogProduct(
      id: id, type: .autoRenewable, price: price, isFamilyShareable: familyShareable,
      period: period, groupId: group, groupName: group, level: level, offers: offers)
  }
}
