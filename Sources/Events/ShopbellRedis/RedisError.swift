import Foundation
import TextKit

/// Something that a ``RedisBridge`` throws, or reports to ``RedisOptions/onProblem``.
///
/// ```swift
/// do { try await bridge.flush() } catch let error as RedisError where error.code == .timedOut {
///   print(error)  // favorited: Redis did not confirm the events in time: OOM command not allowed…
/// }
/// ```
///
/// It never holds a password.
public struct RedisError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The URL, an option or a name cannot be used, or something is shared twice.
    public static let invalidArgument: Code = Code(rawValue: "invalid-argument")
    /// Nothing answers, or the connection broke or fell silent.
    public static let unreachable: Code = Code(rawValue: "unreachable")
    /// Redis wants another password, or the user lacks a permission.
    public static let accessDenied: Code = Code(rawValue: "access-denied")
    /// Redis answered with another error, such as `OOM`, or what answers is not Redis 7.
    public static let refused: Code = Code(rawValue: "refused")
    /// A flush ran out of time. Its events are still to be sent.
    public static let timedOut: Code = Code(rawValue: "timed-out")
    /// The bridge has been closed.
    public static let closed: Code = Code(rawValue: "closed")
    /// Events will not be sent: the buffer was full, or they were too large or did not encode, or
    /// the bridge closed before Redis confirmed them.
    public static let dropped: Code = Code(rawValue: "dropped")
    /// An entry was skipped, because it is too large or does not decode.
    public static let unreadableEntry: Code = Code(rawValue: "unreadable-entry")
    /// Entries were trimmed before this process, or a group, had dealt with them.
    public static let gap: Code = Code(rawValue: "gap")
    /// A stream or a group was deleted, or went back to an earlier state.
    public static let reset: Code = Code(rawValue: "reset")
    /// A work handler threw, and its event will be tried again.
    public static let handlerFailed: Code = Code(rawValue: "handler-failed")
    /// A group gave up on an event, and moved it to its dead-letter stream.
    public static let deadLetter: Code = Code(rawValue: "dead-letter")
  }

  /// The kind of failure, for programs.
  public let code: Code
  /// The stream concerned, if there is one.
  public let stream: String?
  let reason: String

  init(_ code: Code, stream: String? = nil, _ reason: String) {
    self.code = code
    self.stream = stream
    // Parts of a reason come from Redis, or from whoever wrote an entry.
    self.reason = String(reason.unicodeScalars.prefix(1000)).terminalSafe
  }

  /// The cause on one line, for people.
  public var description: String { stream.map { "\($0.terminalSafe): \(reason)" } ?? reason }

  /// The same as ``description``.
  public var errorDescription: String? { description }

  static let closed: RedisError = RedisError(.closed, "the bridge is closed")

  func on(_ stream: String?) -> RedisError { RedisError(code, stream: stream, reason) }
}
