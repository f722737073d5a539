/// How an offer is paid for.
public struct OfferDiscountType: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// Nothing is charged.
  public static let freeTrial: Self = Self(rawValue: "FREE_TRIAL")
  /// A lower price is charged each period.
  public static let payAsYouGo: Self = Self(rawValue: "PAY_AS_YOU_GO")
  /// One charge covers the whole offer.
  public static let payUpFront: Self = Self(rawValue: "PAY_UP_FRONT")
  /// A discount on a product that does not renew.
  public static let oneTime: Self = Self(rawValue: "ONE_TIME")
}

extension OfferDiscountType: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
