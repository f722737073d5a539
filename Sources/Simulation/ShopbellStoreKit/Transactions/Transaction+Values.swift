import ShopbellStore

extension Transaction {
  /// What caused a transaction.
  public struct Reason: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The customer bought it.
    public static let purchase: Self = Self(rawValue: "PURCHASE")
    /// A subscription renewed.
    public static let renewal: Self = Self(rawValue: "RENEWAL")
  }

  /// How the customer came by a transaction.
  public struct OwnershipType: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// They paid.
    public static let purchased: Self = Self(rawValue: "PURCHASED")
    /// A family member paid.
    public static let familyShared: Self = Self(rawValue: "FAMILY_SHARED")
    /// An organization paid.
    public static let assigned: Self = Self(rawValue: "ASSIGNED")
  }

  /// How a transaction was revoked.
  public struct RevocationType: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// All of the price was refunded.
    public static let fullRefund: Self = Self(rawValue: "REFUND_FULL")
    /// Part of the price was refunded.
    public static let proratedRefund: Self = Self(rawValue: "REFUND_PRORATED")
    /// A family member no longer shares it.
    public static let familyRevocation: Self = Self(rawValue: "FAMILY_REVOKE")
    /// An organization took it back.
    public static let assignmentRevocation: Self = Self(rawValue: "ASSIGNMENT_REVOKE")
  }

  /// Why a transaction was refunded.
  public struct RevocationReason: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: Int

    /// Wraps the store's own value.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// For a cause outside the app.
    public static let other: Self = Self(rawValue: 0)
    /// For a problem with the app.
    public static let developerIssue: Self = Self(rawValue: 1)
  }

  /// How the customer came by an offer.
  public struct OfferType: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: Int

    /// Wraps the store's own value.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// As a new subscriber.
    public static let introductory: Self = Self(rawValue: 1)
    /// With your server's signature.
    public static let promotional: Self = Self(rawValue: 2)
    /// With a code.
    public static let code: Self = Self(rawValue: 3)
    /// As a lapsed subscriber.
    public static let winBack: Self = Self(rawValue: 4)
  }

  /// An offer that applied to a transaction.
  public struct Offer: Hashable, Sendable {
    /// How an offer is paid for.
    public struct PaymentMode: RawRepresentable, Hashable, Sendable {
      /// The store's own value.
      public let rawValue: String

      /// Wraps the store's own value.
      public init(rawValue: String) { self.rawValue = rawValue }

      /// Not at all.
      public static let freeTrial: Self = Self(rawValue: "FREE_TRIAL")
      /// Each period, at the offer's price.
      public static let payAsYouGo: Self = Self(rawValue: "PAY_AS_YOU_GO")
      /// Once, for the whole length.
      public static let payUpFront: Self = Self(rawValue: "PAY_UP_FRONT")
      /// Once, for a product that does not renew.
      public static let oneTime: Self = Self(rawValue: "ONE_TIME")
    }

    /// The offer's id. An introductory offer has none.
    public let id: String?
    /// How the customer came by it.
    public let type: OfferType
    /// How it is paid for.
    public let paymentMode: PaymentMode?
    /// What each charge buys.
    public let period: Product.SubscriptionPeriod?

    init?(_ type: ShopbellStore.OfferType?, id: String?, mode: OfferDiscountType?, period: String?)
    {
      guard let type else { return nil }
      self.id = id
      self.type = OfferType(rawValue: type.rawValue)
      paymentMode = mode.map { PaymentMode(rawValue: $0.rawValue) }
      self.period = period.flatMap(BillingPeriod.init(iso8601:)).map(
        Product.SubscriptionPeriod.init)
    }
  }
}
