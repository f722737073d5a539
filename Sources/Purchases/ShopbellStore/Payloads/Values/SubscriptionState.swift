/// Where a subscription stands.
public struct SubscriptionState: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: Int

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// Paid for.
  public static let active: Self = Self(rawValue: 1)
  /// Ended.
  public static let expired: Self = Self(rawValue: 2)
  /// A charge failed and is being retried, without access.
  public static let billingRetry: Self = Self(rawValue: 3)
  /// A charge failed and is being retried, with access.
  public static let gracePeriod: Self = Self(rawValue: 4)
  /// Refunded, or no longer shared.
  public static let revoked: Self = Self(rawValue: 5)
}

extension SubscriptionState: CustomStringConvertible {
  /// The name of the member, or the number if it has none.
  public var description: String {
    switch self {
    case .active: "active"
    case .expired: "expired"
    case .billingRetry: "billingRetry"
    case .gracePeriod: "gracePeriod"
    case .revoked: "revoked"
    default: String(rawValue)
    }
  }
}
