import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellStore

/// What a check found and what it covered. Its properties are the fields of `--json`.
struct CheckReport: Encodable {
  struct Fault: Encodable {
    let rule: String
    let detail: String
    let situation: String?
    /// The fixed case, the seed or the file that first showed it.
    let origin: String
    let scenario: String
    let isRepeatable: Bool
    var hint: String?
    var scenarioFile: String?
    var traceFile: String?
    /// What the app printed, if anything.
    var outputFile: String?

    init(_ found: Counterexample, origin: String, isRepeatable: Bool) {
      (rule, detail) = (found.violation.rule.description, found.violation.detail)
      situation = found.violation.situation
      scenario = found.steps.map { "\($0)\n" }.joined()
      (self.origin, self.isRepeatable) = (origin, isRepeatable)
    }

    var finding: String { detail + (situation.map { "; \($0)" } ?? "") }
    var fileText: String { "# Rule: \(rule).\n# Found: \(finding.terminalSafe).\n" + scenario }
  }

  struct Coverage: Encodable {
    private static let unreached: String = "none of the sequences played came to it"

    var fixedCases: Int = 0
    var randomSequences: Int = 0
    var replayedScenarios: Int = 0
    /// The number of sequences in which each topic took place.
    var exercised: [String: Int] = [:]
    /// For a backend, the number in which each type of notification was sent.
    var notifications: [String: Int]?
    /// Why each of the others did not.
    var notExercised: [String: String] = [:]

    mutating func count(_ counts: [Topic: Int], of topics: [Topic], obstacle: (Topic) -> String?) {
      for topic in topics {
        if let count = counts[topic] {
          exercised[topic.rawValue] = count
        } else {
          let aside = topic == .failingStorage ? "; a write to UserDefaults never fails" : ""
          notExercised[topic.rawValue] = obstacle(topic) ?? Self.unreached + aside
        }
      }
    }

    mutating func count(
      notifications counts: [NotificationType: Int], obstacle: (NotificationType) -> String?
    ) {
      notifications = Dictionary(uniqueKeysWithValues: counts.map { ($0.rawValue, $1) })
      for type in NotificationType.documented where counts[type] == nil {
        notExercised[type.rawValue] = obstacle(type) ?? Self.unreached
      }
    }

    var summary: String {
      replayedScenarios > 0
        ? replayedScenarios.counting("scenario")
        : "\(fixedCases.counting("fixed case")) and \(randomSequences.counting("random sequence"))"
    }
  }

  var faults: [Fault] = []
  var coverage: Coverage = Coverage()
  var notices: [String] = []

  // MARK: As text

  var lines: [String] {
    let found = faults.isEmpty ? "No fault" : faults.count.counting("fault")
    return (coverage.replayedScenarios == 0 ? coverageLines : [])
      + notices.flatMap { ["Note: \($0)", ""] } + zip(1..., faults).flatMap(lines)
      + ["\(found) found in \(coverage.summary)."]
  }

  private var coverageLines: [String] {
    let topics = Topic.allCases.map(\.rawValue)
    let counts = topics.compactMap { name in coverage.exercised[name].map { "\(name) (\($0))" } }
    let types = NotificationType.documented.map(\.rawValue)
    let sent = types.compactMap { name in coverage.notifications?[name].map { "\(name) (\($0))" } }
    let missed = (topics + types).filter { coverage.notExercised[$0] != nil }
    let reasons = Dictionary(grouping: missed) { coverage.notExercised[$0] ?? "" }
      .map { "  \($1.joined(separator: ", ")): \($0)" }.sorted()
    let sections: [(heading: String, lines: [String])] = [
      ("Exercised (and in how many sequences):", counts.wrapped(to: 100)),
      ("Notifications sent (and in how many sequences):", sent.wrapped(to: 100)),
      ("Not exercised:", reasons),
    ]
    return sections.flatMap { $0.lines.isEmpty ? [] : [$0.heading] + $0.lines } + [""]
  }

  private func lines(of number: Int, _ fault: Fault) -> [String] {
    let heading: [String?] = [
      "Fault \(number) breaks the rule that \(fault.rule).", "  Found: \(fault.finding).",
      fault.isRepeatable ? nil : "  It did not happen again when it was replayed.",
    ]
    let ending: [String?] = [
      fault.hint.map { "  Hint: \($0)" }, "  First seen in: \(fault.origin)",
      fault.scenarioFile.map { "  Replay: --replay \($0)" },
      fault.traceFile.map { "  Trace: \($0)" }, fault.outputFile.map { "  Output: \($0)" }, "",
    ]
    let steps = fault.scenario.split(separator: "\n").map { "      \($0)" }
    return heading.compactMap { $0 } + steps + ending.compactMap { $0 }
  }

  // MARK: As JUnit

  /// A failed test for each fault, and a passed or skipped one for each topic.
  func junit(suite: String) -> String {
    func test(_ name: String, _ content: String) -> String {
      "  <testcase classname=\"\(suite)\" name=\"\(name.xmlEscaped)\">\(content)</testcase>\n"
    }
    let failures = zip(1..., faults).map { number, fault in
      test(
        "fault \(number): \(fault.rule)",
        "<failure message=\"\(fault.finding.xmlEscaped)\">\(fault.scenario.xmlEscaped)</failure>")
    }
    let sent = (coverage.notifications ?? [:]).keys.sorted()
    let passes = (coverage.exercised.keys.sorted() + sent).map { test("exercised: \($0)", "") }
    let skips = coverage.notExercised.sorted { $0.key < $1.key }.map {
      test("exercised: \($0)", "<skipped message=\"\($1.xmlEscaped)\"/>")
    }
    let all = failures + passes + skips
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuite name="\(suite)" tests="\(all.count)" failures="\(failures.count)" \
      skipped="\(skips.count)">
      \(all.joined())</testsuite>

      """
  }
}

extension Int {
  func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}

extension [String] {
  /// The items with commas between them, on indented lines.
  fileprivate func wrapped(to width: Int) -> [String] {
    reduce(into: []) { lines, item in
      if let last = lines.last, last.count + item.count + 3 <= width {
        lines[lines.count - 1] += ", \(item)"
      } else {
        if !lines.isEmpty { lines[lines.count - 1] += "," }
        lines.append("  \(item)")
      }
    }
  }
}

extension String {
  /// XML cannot hold most control characters, even by number.
  fileprivate var xmlEscaped: String {
    split(separator: "\n", omittingEmptySubsequences: false).map { String($0).terminalSafe }
      .joined(separator: "\n").replacing("&", with: "&amp;").replacing("<", with: "&lt;")
      .replacing(">", with: "&gt;").replacing("\"", with: "&quot;")
  }
}
