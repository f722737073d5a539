/// Why a customer asked for a refund.
public struct ConsumptionRequestReason: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// They did not mean to buy.
  public static let unintendedPurchase: Self = Self(rawValue: "UNINTENDED_PURCHASE")
  /// They could not get or use what they bought.
  public static let fulfillmentIssue: Self = Self(rawValue: "FULFILLMENT_ISSUE")
  /// They did not like it.
  public static let unsatisfiedWithPurchase: Self = Self(rawValue: "UNSATISFIED_WITH_PURCHASE")
  /// They gave a legal reason.
  public static let legal: Self = Self(rawValue: "LEGAL")
  /// Any other reason.
  public static let other: Self = Self(rawValue: "OTHER")
}

extension ConsumptionRequestReason: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
