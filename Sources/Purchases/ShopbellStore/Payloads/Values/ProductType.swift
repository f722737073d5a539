/// How a product is owned and used up.
public struct ProductType: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// Used up, and bought again.
  public static let consumable: Self = Self(rawValue: "Consumable")
  /// Bought once and kept.
  public static let nonConsumable: Self = Self(rawValue: "Non-Consumable")
  /// A subscription that renews until it is cancelled.
  public static let autoRenewable: Self = Self(rawValue: "Auto-Renewable Subscription")
  /// A subscription whose length the app decides.
  public static let nonRenewing: Self = Self(rawValue: "Non-Renewing Subscription")
}

extension ProductType: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
