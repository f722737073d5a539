/// How one exercise did on each of its goals.
struct Verdict {
  /// Its properties are the fields of a goal in `check --json`.
  struct Result: Encodable {
    let lesson: Int
    let title: String
    let passed: Bool
    /// The rest is there only for a goal that failed.
    var evidence: String?
    var hint: String?
    /// The steps that `check-app` took, and the page on which it drew them.
    var scenario: String?
    var traceFile: String?
    var trace: String?
    var expectedTrace: String?
    /// The start of what the student's code printed, whether or not it passed.
    var output: String?

    init(of goal: Goal, in lesson: Int, _ outcome: Outcome, output: String = "") {
      (self.lesson, title, passed) = (lesson, goal.title, outcome.isMet)
      self.output = output.isEmpty ? nil : String(output.unicodeScalars.prefix(4000))
      guard !passed else { return }
      (evidence, hint, trace) = (outcome.evidence, outcome.hint ?? goal.hint, outcome.trace)
    }
  }

  var results: [Result]
  /// Why no goal could be tried, if that is so.
  var obstacle: Obstacle?
  /// What the compiler said about code that it accepted.
  var warnings: String = ""

  var isSolved: Bool { results.allSatisfy(\.passed) }
}

/// Something that keeps all of an exercise's goals from being tried, and so fails them all.
struct Obstacle: Error {
  let reason: String
  /// What a tool said.
  var details: String = ""
  let hint: String

  static func notCompiling(_ errors: String, lesson: Int) -> Obstacle {
    Obstacle(
      reason: "The exercise does not compile.", details: errors,
      hint: "Mend the first error, and keep the names that the starter declares. To start afresh, "
        + "run: swift run lessons reset \(lesson)")
  }
}

extension Verdict {
  init(_ obstacle: Obstacle, lesson: Int) {
    let outcome = Outcome(failure: obstacle.reason, hint: obstacle.hint)
    let results = checks[lesson - 1].goals.map {
      Result(of: $0, in: lesson, outcome, output: obstacle.details)
    }
    self.init(results: results, obstacle: obstacle)
  }
}
