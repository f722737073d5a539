/// Why a subscription ended.
public struct ExpirationIntent: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: Int

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// The customer cancelled.
  public static let cancelled: Self = Self(rawValue: 1)
  /// The charge failed.
  public static let billingError: Self = Self(rawValue: 2)
  /// The customer did not agree to a higher price.
  public static let noPriceConsent: Self = Self(rawValue: 3)
  /// The product was no longer for sale.
  public static let productUnavailable: Self = Self(rawValue: 4)
  /// Any other reason.
  public static let other: Self = Self(rawValue: 5)
}

extension ExpirationIntent: CustomStringConvertible {
  /// The name of the member, or the number if it has none.
  public var description: String {
    switch self {
    case .cancelled: "cancelled"
    case .billingError: "billingError"
    case .noPriceConsent: "noPriceConsent"
    case .productUnavailable: "productUnavailable"
    case .other: "other"
    default: String(rawValue)
    }
  }
}
