import ShopbellSimulator

/// A sequence of steps that broke a rule.
package struct Counterexample: Sendable {
  /// The steps that were played, up to the one after which the rule was broken.
  package let steps: [StoreAction]
  package let violation: Violation

  package init(steps: [StoreAction], violation: Violation) {
    self.steps = steps
    self.violation = violation
  }

  /// Takes steps out for as long as the same rule still breaks.
  ///
  /// - Parameters:
  ///   - limit: The most replays to spend.
  ///   - replay: Plays steps from a fresh start, and leaves out those that have become impossible.
  package func shrunk(
    limit: Int = 2000, replay: ([StoreAction]) async throws -> Counterexample?
  ) async rethrows -> Counterexample {
    var best = self
    var cuts = Self.cuts(of: steps.count)[...]
    for _ in 0..<limit {
      guard let cut = cuts.popFirst() else { break }
      let rest = best.steps.indices.filter { !cut.contains($0) }.map { best.steps[$0] }
      if let found = try await replay(rest), found.violation.rule == violation.rule,
        found.steps.count < best.steps.count
      {
        best = found
        cuts = Self.cuts(of: best.steps.count)[...]
      }
    }
    return best
  }

  /// The places to try leaving out: long runs first, then single steps, and last the pairs that
  /// only go together, such as a switch turned on and off.
  private static func cuts(of count: Int) -> [[Int]] {
    let lengths = sequence(first: max(count / 2, 1)) { $0 > 1 ? $0 / 2 : nil }
    let runs = lengths.flatMap { length in
      stride(from: 0, to: count, by: length).map { Array($0..<min($0 + length, count)) }
    }
    guard count <= 20 else { return runs }
    return runs + (0..<count).flatMap { first in (first + 1..<count).map { [first, $0] } }
  }
}
