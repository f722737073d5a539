/// Whether a subscription will renew.
public struct AutoRenewStatus: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: Int

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// It ends with the current period.
  public static let off: Self = Self(rawValue: 0)
  /// It renews when the current period ends.
  public static let on: Self = Self(rawValue: 1)
}

extension AutoRenewStatus: CustomStringConvertible {
  /// The name of the member, or the number if it has none.
  public var description: String {
    switch self {
    case .off: "off"
    case .on: "on"
    default: String(rawValue)
    }
  }
}
