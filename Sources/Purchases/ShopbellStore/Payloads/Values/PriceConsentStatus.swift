/// The customer's answer to a price rise.
public struct PriceConsentStatus: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: Int

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// No answer yet.
  public static let pending: Self = Self(rawValue: 0)
  /// The customer agreed, or was told of a rise that needs no consent.
  public static let accepted: Self = Self(rawValue: 1)
}

extension PriceConsentStatus: CustomStringConvertible {
  /// The name of the member, or the number if it has none.
  public var description: String {
    switch self {
    case .pending: "pending"
    case .accepted: "accepted"
    default: String(rawValue)
    }
  }
}
