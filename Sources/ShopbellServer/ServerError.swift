import Foundation

/// Why a server could not start.
public struct ServerError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// The cause, with the remedy where there is one.
  public let description: String

  init(_ description: String) { self.description = description }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}
