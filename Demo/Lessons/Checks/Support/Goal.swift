/// One thing that an exercise must do, and what the student's code did.
struct Goal: Sendable {
  let title: String
  let isMet: Bool
  /// What was expected and what happened.
  let evidence: String
  /// Points at the cause, and leaves the cure to the student.
  let hint: String

  init<Value: Equatable>(_ title: String, expected: Value, got: Value, hint: String) {
    self.title = title
    self.hint = hint
    isMet = expected == got
    evidence = "Expected \(Self.text(of: expected)), but got \(Self.text(of: got))."
  }

  init(_ title: String, isMet: Bool, otherwise evidence: String, hint: String) {
    self.title = title
    self.isMet = isMet
    self.evidence = evidence
    self.hint = hint
  }

  /// A list is cut short, since a loop gone wrong can make a long one.
  private static func text(of value: Any) -> String {
    guard let list = value as? [Any] else { return "\(value)" }
    let items = list.prefix(6).map { "\($0)" } + (list.count > 6 ? ["and so on"] : [])
    return list.isEmpty ? "nothing" : "[\(items.joined(separator: ", "))]"
  }
}

/// Runs one exercise, through its behaviour alone, so that any right answer passes.
typealias Check = @MainActor () async throws -> [Goal]
