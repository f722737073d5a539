/// What a server notification reports.
public struct NotificationType: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// A product that does not renew was bought.
  public static let oneTimeCharge: Self = Self(rawValue: "ONE_TIME_CHARGE")
  /// A subscription began, or began again.
  public static let subscribed: Self = Self(rawValue: "SUBSCRIBED")
  /// A subscription renewed.
  public static let didRenew: Self = Self(rawValue: "DID_RENEW")
  /// The customer changed plan.
  public static let didChangeRenewalPref: Self = Self(rawValue: "DID_CHANGE_RENEWAL_PREF")
  /// Auto-renew was turned on or off.
  public static let didChangeRenewalStatus: Self = Self(rawValue: "DID_CHANGE_RENEWAL_STATUS")
  /// An offer was redeemed on an active subscription.
  public static let offerRedeemed: Self = Self(rawValue: "OFFER_REDEEMED")
  /// A renewal's charge failed.
  public static let didFailToRenew: Self = Self(rawValue: "DID_FAIL_TO_RENEW")
  /// The grace period ended without a payment.
  public static let gracePeriodExpired: Self = Self(rawValue: "GRACE_PERIOD_EXPIRED")
  /// A subscription ended.
  public static let expired: Self = Self(rawValue: "EXPIRED")
  /// The customer was told of a price rise, or agreed to it.
  public static let priceIncrease: Self = Self(rawValue: "PRICE_INCREASE")
  /// The customer asked for a refund, and the store wants usage data.
  public static let consumptionRequest: Self = Self(rawValue: "CONSUMPTION_REQUEST")
  /// A refund was granted.
  public static let refund: Self = Self(rawValue: "REFUND")
  /// A refund was refused.
  public static let refundDeclined: Self = Self(rawValue: "REFUND_DECLINED")
  /// A refund was undone.
  public static let refundReversed: Self = Self(rawValue: "REFUND_REVERSED")
  /// Shared or assigned access ended.
  public static let revoke: Self = Self(rawValue: "REVOKE")
  /// One subscription was extended.
  public static let renewalExtended: Self = Self(rawValue: "RENEWAL_EXTENDED")
  /// An extension for all subscribers finished, or failed for one of them.
  public static let renewalExtension: Self = Self(rawValue: "RENEWAL_EXTENSION")
  /// The developer asked for a test.
  public static let test: Self = Self(rawValue: "TEST")
  /// A guardian withdrew consent for the app.
  public static let rescindConsent: Self = Self(rawValue: "RESCIND_CONSENT")
  /// News of a token for a purchase outside the store.
  public static let externalPurchaseToken: Self = Self(rawValue: "EXTERNAL_PURCHASE_TOKEN")
  /// An Advanced Commerce subscription's metadata changed.
  public static let metadataUpdate: Self = Self(rawValue: "METADATA_UPDATE")
  /// A subscription moved to Advanced Commerce.
  public static let migration: Self = Self(rawValue: "MIGRATION")
  /// An Advanced Commerce subscription's price changed.
  public static let priceChange: Self = Self(rawValue: "PRICE_CHANGE")
}

extension NotificationType: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
