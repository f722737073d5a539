/// The store that issued a payload.
public struct StoreEnvironment: RawRepresentable, Sendable, Hashable, Codable, WireValue {
  /// The value on the wire.
  public let rawValue: String

  /// Wraps any value, including one that Apple adds later.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// The App Store, where people pay.
  public static let production: Self = Self(rawValue: "Production")
  /// Apple's sandbox and TestFlight, or a simulator that has a signer.
  public static let sandbox: Self = Self(rawValue: "Sandbox")
  /// Xcode's local StoreKit testing.
  public static let xcode: Self = Self(rawValue: "Xcode")
  /// A simulator without a signer. Its payloads prove nothing.
  public static let localTesting: Self = Self(rawValue: "LocalTesting")
}

extension StoreEnvironment: CustomStringConvertible {
  /// The value on the wire.
  public var description: String { rawValue }
}
