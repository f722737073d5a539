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
      throw ScenarioError(unreadable: "the scenario is larger than the limit of 10 MB")
    }
    var steps: [Step] = []
    var problems: [ScenarioError.Problem] = []
    for (number, text) in zip(1..., text.lazyLines) where !text.isEmpty {
      guard problems.count < Self.reportLimit else { break }
      do {
        guard text.utf8.count <= Self.lineLimit else {
          throw ScenarioLine.Mistake("the line is longer than \(Self.lineLimit) bytes")
        }
        var line = try ScenarioLine(words: ScenarioLine.split(text), catalog: catalog)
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
      throw ScenarioError(unreadable: "\(url.lastPathComponent.terminalSafe): \(error)")
    }
    guard let text = String(decodingTextFile: data) else {
      throw ScenarioError(unreadable: "\(url.lastPathComponent.terminalSafe) is not Unicode text")
    }
    try self.init(text, catalog: catalog)
  }
}

extension String {
  /// One line at a time, so that millions of them take no memory.
  package var lazyLines: some Sequence<Substring> {
    sequence(state: Optional(self[...])) { rest in
      guard let text = rest else { return nil }
      let end = text.firstIndex(where: \.isNewline)
      rest = end.map { text[text.index(after: $0)...] }
      return text[..<(end ?? text.endIndex)]
    }
  }
}
