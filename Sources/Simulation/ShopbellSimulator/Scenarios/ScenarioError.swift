import Foundation

/// A scenario has mistakes in it, or the store refused one of its actions.
public struct ScenarioError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// A kind of failure.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The file is missing, too large, or not text. Nothing ran.
    public static let unreadable: Code = Code(rawValue: "unreadable")
    /// Some lines have mistakes. Nothing ran.
    public static let invalid: Code = Code(rawValue: "invalid")
    /// The store refused a line, as ``ScenarioError/refusal`` tells. The lines before it stand.
    public static let refused: Code = Code(rawValue: "refused")
  }

  /// What is wrong with one line.
  public struct Problem: Sendable, Hashable {
    /// The line's number, from 1.
    public let line: Int
    /// The cause, with the remedy where one is likely.
    public let reason: String
  }

  /// The kind of failure, for programs.
  public let code: Code
  /// The problems, in order.
  public let problems: [Problem]
  /// The store's refusal, if the scenario got as far as running.
  public private(set) var refusal: ActionError?

  init(problems: [Problem]) { (code, self.problems) = (.invalid, problems) }

  init(unreadable reason: String) {
    (code, problems) = (.unreadable, [Problem(line: 1, reason: reason)])
  }

  package init(line: Int, refusal: ActionError) {
    (code, problems) = (.refused, [Problem(line: line, reason: refusal.reason)])
    self.refusal = refusal
  }

  /// One line of text for each problem.
  public var description: String {
    problems.map { "line \($0.line): \($0.reason)" }.joined(separator: "\n")
  }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}

extension Scenario.Step {
  /// Runs `body`, and turns a refusal into an error that names this line.
  package func namingLine<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let refusal as ActionError where refusal.code != .damagedLedger {
      throw ScenarioError(line: line, refusal: refusal)
    }
  }
}
