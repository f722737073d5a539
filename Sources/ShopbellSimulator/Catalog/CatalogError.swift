import Foundation
import TextKit

/// Why a catalog cannot be used, and where the trouble is.
public struct CatalogError: Error, Hashable, CustomStringConvertible, LocalizedError {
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
