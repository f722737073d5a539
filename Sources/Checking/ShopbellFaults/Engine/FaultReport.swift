import ShopbellSimulator

/// A broken rule, and the fewest steps found that break it.
public struct FaultReport: Sendable, Hashable, CustomStringConvertible {
  /// The seed that found it, or nil if it comes from a replay or a fixed case.
  public let seed: Int?
  /// The rule that was broken.
  public let rule: FaultRule
  /// What was granted, against what the store says.
  public let detail: String
  /// The steps, as scenario lines.
  public let steps: [String]
  /// Whether the steps broke the rule again when they were replayed. If not, the fault depends on
  /// timing, and the steps are those of the first failure, not shrunk.
  public let isRepeatable: Bool
  /// What to suspect, if the app seems to keep state from one launch to the next.
  var hint: String?

  package init(seed: Int?, _ found: Counterexample, isRepeatable: Bool = true) {
    self.seed = seed
    rule = found.violation.rule
    detail = found.violation.detail
    steps = found.steps.map(\.description)
    self.isRepeatable = isRepeatable
  }

  /// The steps as one text, which both ``FaultSearch/replay(_:)`` and `shopbell run` accept.
  public var scenario: String { steps.map { $0 + "\n" }.joined() }

  /// The rule, the detail, the seed and the scenario.
  public var description: String {
    let count = "\(steps.count) step\(steps.count == 1 ? "" : "s")"
    let origin = seed.map { "Seed \($0) breaks it" } ?? "The scenario breaks it"
    let caveat = isRepeatable ? "" : ", though not every time"
    let heading = ["Broken rule: \(rule).", "Found: \(detail).", "\(origin) in \(count)\(caveat):"]
    return (heading + steps.map { "  " + $0 } + (hint.map { [$0] } ?? [])).joined(separator: "\n")
  }
}
