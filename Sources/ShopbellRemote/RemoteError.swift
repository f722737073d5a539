import Foundation

/// Why a call to a running server failed.
public struct RemoteError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// The server's HTTP status, or nil if it gave no answer. A scenario with a mistake gets 400,
  /// and one that the store refuses gets 409.
  public let status: Int?
  /// The cause, for people.
  public let description: String

  init(status: Int? = nil, _ description: String) {
    self.status = status
    self.description = description
  }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}
