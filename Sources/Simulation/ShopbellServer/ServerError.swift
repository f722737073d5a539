import Foundation

/// Why a server could not start.
public struct ServerError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Another program listens on the port.
    public static let portInUse: Code = Code(rawValue: "port-in-use")
    /// The address is not one of this machine, or this user may not use the port.
    public static let cannotListen: Code = Code(rawValue: "cannot-listen")
    /// The token holds a character that it may not, or is missing for an address off loopback.
    public static let invalidToken: Code = Code(rawValue: "invalid-token")
    /// A URL is not an http or https one with a host.
    public static let invalidURL: Code = Code(rawValue: "invalid-url")
    /// The file of certificates to trust is missing, or holds none.
    public static let unreadableRoots: Code = Code(rawValue: "unreadable-roots")
    /// The environment is neither `Sandbox` nor `Production`, or the app's id is not positive.
    public static let invalidApp: Code = Code(rawValue: "invalid-app")
  }

  /// The kind of failure, for programs.
  public let code: Code
  /// The cause, with the remedy where there is one.
  public let description: String

  init(_ code: Code, _ description: String) {
    self.code = code
    self.description = description
  }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}
