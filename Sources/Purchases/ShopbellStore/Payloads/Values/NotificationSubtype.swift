/// The detail of what a server notification reports.
public struct NotificationSubtype: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// The customer's first subscription in the group.
  public static let initialBuy: Self = Self(rawValue: "INITIAL_BUY")
  /// A return to the group after expiry.
  public static let resubscribe: Self = Self(rawValue: "RESUBSCRIBE")
  /// A failed renewal was paid after all.
  public static let billingRecovery: Self = Self(rawValue: "BILLING_RECOVERY")
  /// A higher plan, from now.
  public static let upgrade: Self = Self(rawValue: "UPGRADE")
  /// A lower plan, from the next renewal.
  public static let downgrade: Self = Self(rawValue: "DOWNGRADE")
  /// Auto-renew was turned off.
  public static let autoRenewDisabled: Self = Self(rawValue: "AUTO_RENEW_DISABLED")
  /// Auto-renew was turned on.
  public static let autoRenewEnabled: Self = Self(rawValue: "AUTO_RENEW_ENABLED")
  /// Access goes on while the charge is retried.
  public static let gracePeriod: Self = Self(rawValue: "GRACE_PERIOD")
  /// It ended because the customer cancelled.
  public static let voluntary: Self = Self(rawValue: "VOLUNTARY")
  /// It ended because the retries ran out.
  public static let billingRetry: Self = Self(rawValue: "BILLING_RETRY")
  /// It ended because the customer did not agree to a higher price.
  public static let priceIncrease: Self = Self(rawValue: "PRICE_INCREASE")
  /// It ended because the product was withdrawn.
  public static let productNotForSale: Self = Self(rawValue: "PRODUCT_NOT_FOR_SALE")
  /// A price rise awaits an answer.
  public static let pending: Self = Self(rawValue: "PENDING")
  /// A price rise was agreed to, or needs no consent.
  public static let accepted: Self = Self(rawValue: "ACCEPTED")
  /// An extension for all subscribers finished.
  public static let summary: Self = Self(rawValue: "SUMMARY")
  /// An extension failed for one subscriber.
  public static let failure: Self = Self(rawValue: "FAILURE")
  /// An external purchase token was created.
  public static let created: Self = Self(rawValue: "CREATED")
  /// An external purchase token is still active.
  public static let activeTokenReminder: Self = Self(rawValue: "ACTIVE_TOKEN_REMINDER")
  /// An external purchase token has not been reported.
  public static let unreported: Self = Self(rawValue: "UNREPORTED")
}

extension NotificationSubtype: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
