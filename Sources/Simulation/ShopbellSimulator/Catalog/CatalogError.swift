import Foundation
import TextKit

/// Why a catalog cannot be used, and where the trouble is.
public struct CatalogError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// The causes of a refusal.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The file cannot be opened or read.
    public static let unreadable: Code = Code(rawValue: "unreadable")
    /// The file, or a list in it, is over its limit.
    public static let tooLarge: Code = Code(rawValue: "too-large")
    /// The file is empty, is not JSON, or is not a `.storekit` file.
    public static let malformed: Code = Code(rawValue: "malformed")
    /// A required key is absent or empty.
    public static let missingValue: Code = Code(rawValue: "missing-value")
    /// A value is not one that its key can have.
    public static let invalidValue: Code = Code(rawValue: "invalid-value")
    /// Two products, or two groups, have the same id.
    public static let duplicateId: Code = Code(rawValue: "duplicate-id")
  }

  /// The cause, for programs. It stays the same from release to release.
  public let code: Code
  /// The file, unless the catalog was made in code.
  public internal(set) var file: String?
  /// The id of the product at fault, if there is one and it has an id.
  public internal(set) var product: String?
  /// The `.storekit` key at fault, as a path from the product or else from the top of the file.
  public internal(set) var key: String?
  /// What is wrong.
  public internal(set) var reason: String

  /// The file, the product, the key and the reason, on one line.
  public var description: String {
    [file?.terminalSafe, product.map { "product \($0.quoted)" }, key, reason]
      .compactMap(\.self).joined(separator: ": ")
  }

  /// The description.
  public var errorDescription: String? { description }
}
