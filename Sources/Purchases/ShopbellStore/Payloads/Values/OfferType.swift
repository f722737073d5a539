/// The kind of offer that set a price.
public struct OfferType: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: Int

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: Int) { self.rawValue = rawValue }

  /// An offer for new subscribers.
  public static let introductory: Self = Self(rawValue: 1)
  /// An offer signed by the developer's server.
  public static let promotional: Self = Self(rawValue: 2)
  /// A redeemed offer code.
  public static let code: Self = Self(rawValue: 3)
  /// An offer for lapsed subscribers.
  public static let winBack: Self = Self(rawValue: 4)
}

extension OfferType: CustomStringConvertible {
  /// The name of the member, or the number if it has none.
  public var description: String {
    switch self {
    case .introductory: "introductory"
    case .promotional: "promotional"
    case .code: "code"
    case .winBack: "winBack"
    default: String(rawValue)
    }
  }
}
