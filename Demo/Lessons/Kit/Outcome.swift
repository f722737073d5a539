/// How a student's code did on one goal.
public struct Outcome: Sendable, Codable {
  /// Whether it met the goal.
  public let isMet: Bool
  /// What was expected and what happened.
  public let evidence: String
  /// A hint that fits this failure better than the goal's own.
  public var hint: String?
  /// The diagram of the run, if it came to an end.
  public var trace: String?

  /// A goal that is met if the two values are equal.
  public init<Value: Equatable>(expected: Value, got: Value, hint: String? = nil) {
    self.init(
      isMet: expected == got,
      otherwise: "Expected \(Self.text(of: expected)), but got \(Self.text(of: got)).", hint: hint)
  }

  /// A goal that is met if a condition holds.
  public init(isMet: Bool, otherwise evidence: String, hint: String? = nil) {
    self.isMet = isMet
    self.evidence = evidence
    self.hint = hint
  }

  /// A goal that is not met.
  public init(failure evidence: String, hint: String? = nil) {
    self.init(isMet: false, otherwise: evidence, hint: hint)
  }

  /// A list is cut short, since a loop gone wrong can make a long one.
  private static func text(of value: Any) -> String {
    guard let list = value as? [Any] else { return "\(value)" }
    let items = list.prefix(8).map { "\($0)" } + (list.count > 8 ? ["and so on"] : [])
    return list.isEmpty ? "nothing" : "[\(items.joined(separator: ", "))]"
  }
}
