import Foundation

/// Why a call to a running server failed.
public struct RemoteError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The URL is not an http or https one with a host.
    public static let invalidURL: Code = Code(rawValue: "invalid-url")
    /// Nothing answers at the URL, or the connection broke or timed out.
    public static let unreachable: Code = Code(rawValue: "unreachable")
    /// What answers is not `shopbell serve`, or its reply is too large.
    public static let unexpectedReply: Code = Code(rawValue: "unexpected-reply")
    /// The server wants its token, or does not know the name by which it was reached.
    public static let accessDenied: Code = Code(rawValue: "access-denied")
    /// The request has a mistake, and nothing has run.
    public static let invalidRequest: Code = Code(rawValue: "invalid-request")
    /// The store refused a line of the scenario. The lines before it stand.
    public static let refused: Code = Code(rawValue: "refused")
    /// The server or its ledger failed.
    public static let serverFailure: Code = Code(rawValue: "server-failure")
  }

  /// The kind of failure, for programs.
  public let code: Code
  /// The server's HTTP status, or nil if it gave no answer. A scenario with a mistake gets 400,
  /// and one that the store refuses gets 409.
  public let status: Int?
  /// The cause, for people.
  public let description: String

  init(_ code: Code, status: Int? = nil, _ description: String) {
    self.code = code
    self.status = status
    self.description = description
  }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}
