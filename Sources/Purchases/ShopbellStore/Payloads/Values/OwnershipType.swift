/// How a customer came to have a product.
public struct OwnershipType: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// The customer bought it.
  public static let purchased: Self = Self(rawValue: "PURCHASED")
  /// A family member bought it.
  public static let familyShared: Self = Self(rawValue: "FAMILY_SHARED")
  /// An organization gave the customer a seat.
  public static let assigned: Self = Self(rawValue: "ASSIGNED")
}

extension OwnershipType: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
