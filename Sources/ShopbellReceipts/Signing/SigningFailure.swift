import Foundation

/// Why a key could not be read, made, kept or used.
public struct SigningFailure: Error, Sendable, Hashable, CustomStringConvertible, LocalizedError {
  /// The cause and any remedy.
  public let description: String

  init(_ description: String) { self.description = description }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}
