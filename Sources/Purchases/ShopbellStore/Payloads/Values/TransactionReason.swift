/// What caused a transaction.
public struct TransactionReason: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// The customer bought something.
  public static let purchase: Self = Self(rawValue: "PURCHASE")
  /// A subscription renewed by itself.
  public static let renewal: Self = Self(rawValue: "RENEWAL")
}

extension TransactionReason: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
