/// Why a purchase was refunded.
public struct RevocationReason: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: Int

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// Any other reason, such as buying by accident.
  public static let other: Self = Self(rawValue: 0)
  /// The customer reported a problem in the app.
  public static let appIssue: Self = Self(rawValue: 1)
}

extension RevocationReason: CustomStringConvertible {
  /// The name of the member, or the number if it has none.
  public var description: String {
    switch self {
    case .other: "other"
    case .appIssue: "appIssue"
    default: String(rawValue)
    }
  }
}
