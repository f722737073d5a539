import Foundation
import TextKit

/// A list of actions, read from text with one action a line.
///
/// ```text
/// buy alice pro.monthly
/// advance 1 month           # runs the renewal
/// expect alice charged 9.98
/// ```
public struct Scenario: Sendable, Hashable {
  /// An action and the line that it stands on.
  public struct Step: Sendable, Hashable {
    /// The line's number, from 1.
    public let line: Int
    /// What the line says to do.
    public let action: StoreAction
  }

  /// The most bytes that a scenario may hold.
  public static let sizeLimit: Int = 10_000_000
  private static let lineLimit: Int = 4096
  private static let reportLimit: Int = 20

  /// The actions, in order.
  public let steps: [Step]

  /// Reads and checks the whole text, and runs nothing.
  ///
  /// - Throws: ``ScenarioError`` with the mistakes, of which it reports the first 20.
  public init(_ text: String, catalog: Catalog) throws(ScenarioError) {
    guard text.utf8.count <= Self.sizeLimit else {
      throw ScenarioError(line: 1, "the scenario is larger than the limit of 10 MB")
    }
    var steps: [Step] = []
    var problems: [ScenarioError.Problem] = []
    let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    for (number, text) in zip(1..., lines) where problems.count < Self.reportLimit {
      do {
        guard text.utf8.count <= Self.lineLimit else {
          throw ScenarioLine.Mistake("the line is longer than \(Self.lineLimit) bytes")
        }
        var line = try ScenarioLine(text, catalog: catalog)
        if line.wordsLeft > 0 { steps.append(Step(line: number, action: try line.action())) }
      } catch {
        problems.append(ScenarioError.Problem(line: number, reason: "\(error)"))
      }
    }
    guard problems.isEmpty else { throw ScenarioError(problems: problems) }
    self.steps = steps
  }

  /// Reads a scenario file, in any Unicode encoding.
  public init(contentsOf url: URL, catalog: Catalog) throws(ScenarioError) {
    let data: Data
    do {
      data = try Data(readingFile: url.path, limit: Self.sizeLimit)
    } catch {
      throw ScenarioError(line: 1, "\(url.lastPathComponent.terminalSafe): \(error)")
    }
    guard let text = String(decodingTextFile: data) else {
      throw ScenarioError(line: 1, "\(url.lastPathComponent.terminalSafe) is not Unicode text")
    }
    try self.init(text, catalog: catalog)
  }
}

/// A scenario has mistakes in it, or the store refused one of its actions.
public struct ScenarioError: Error, Hashable, CustomStringConvertible, LocalizedError {
  /// What is wrong with one line.
  public struct Problem: Sendable, Hashable {
    /// The line's number, from 1.
    public let line: Int
    /// The cause, with the remedy where one is likely.
    public let reason: String
  }

  /// The problems, in order.
  public let problems: [Problem]
  /// The store's refusal, if the scenario got as far as running.
  public private(set) var refusal: ActionError?

  init(problems: [Problem]) { self.problems = problems }

  init(line: Int, _ reason: String, refusal: ActionError? = nil) {
    self.init(problems: [Problem(line: line, reason: reason)])
    self.refusal = refusal
  }

  /// One line of text for each problem.
  public var description: String {
    problems.map { "line \($0.line): \($0.reason)" }.joined(separator: "\n")
  }

  /// The same as ``description``.
  public var errorDescription: String? { description }
}

extension StoreSimulator {
  /// Performs a scenario's steps in order.
  ///
  /// - Throws: ``ScenarioError`` at the first impossible action or failed `expect`. The steps
  ///   before it stand.
  public func run(_ scenario: Scenario) throws {
    for step in scenario.steps { try run(step) }
  }

  /// Reads scenario text, checks all of it, and then performs it.
  public func run(_ text: String) throws {
    try run(Scenario(text, catalog: catalog))
  }

  package func run(_ step: Scenario.Step) throws {
    do {
      try perform(step.action)
    } catch let refusal as ActionError where refusal.code != .damagedLedger {
      throw ScenarioError(line: step.line, refusal.reason, refusal: refusal)
    }
  }
}
