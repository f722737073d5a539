import Foundation

/// A search cannot run as it is set up.
public struct FaultSearchError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The seeds, the number of steps or the products leave nothing to search.
    public static let invalidSettings: Code = Code(rawValue: "invalid-settings")
    /// A setting, or the app, names a product that the catalog lacks.
    public static let unknownProduct: Code = Code(rawValue: "unknown-product")
    /// A scenario to replay is mistaken, too long, or refused by the store.
    public static let invalidScenario: Code = Code(rawValue: "invalid-scenario")
  }

  /// The kind of failure, for programs.
  public let code: Code
  /// The cause.
  public let description: String

  package init(_ code: Code, _ description: String) {
    (self.code, self.description) = (code, description)
  }

  /// The cause.
  public var errorDescription: String? { description }
}
