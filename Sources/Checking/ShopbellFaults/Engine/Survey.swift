import ShopbellSimulator
import ShopbellStore

/// Whatever a ``Survey`` searches. Each sequence starts it afresh.
package protocol SearchTarget: Sendable {
  /// Plays steps, and leaves out those that are impossible.
  func play(_ steps: [StoreAction]) async throws -> SequenceOutcome
  func play(seed: Int) async throws -> SequenceOutcome
  /// The most replays to spend on shrinking one fault.
  var shrinkLimit: Int { get }
}

extension SearchTarget {
  package var shrinkLimit: Int { 2000 }
}

/// How one sequence went.
package struct SequenceOutcome: Sendable {
  package let failure: Counterexample?
  package let topics: Set<Topic>
  /// What is worth a look, but would be unfair to call a fault.
  package var remarks: Set<String>
  /// The types of notification that were sent.
  package let notifications: Set<NotificationType>

  package init(
    failure: Counterexample?, topics: Set<Topic>, remarks: Set<String> = [],
    notifications: Set<NotificationType> = []
  ) {
    (self.failure, self.topics) = (failure, topics)
    (self.remarks, self.notifications) = (remarks, notifications)
  }
}

/// A search that goes on after the first fault, and reports each distinct one.
///
/// Two faults are the same if they break one rule in one situation, and the first needs no kind of
/// trouble that the second does without.
package struct Survey: Sendable {
  package struct Finding: Sendable {
    /// The fixed case or the seed that first showed it.
    package fileprivate(set) var origin: String
    package let shrunk: Counterexample
    package let isRepeatable: Bool
  }

  package struct Results: Sendable {
    package var findings: [Finding] = []
    package var caseCount: Int = 0
    package var seedCount: Int = 0
    /// The number of sequences in which each topic took place.
    package var coverage: [Topic: Int] = [:]
    package var remarks: Set<String> = []
    /// The number in which each type of notification was sent.
    package var notifications: [NotificationType: Int] = [:]
    /// Whether it gave up early, because the target kept the search waiting again and again.
    package var isCutShort: Bool = false

    package init() {}

    package mutating func count(_ outcome: SequenceOutcome) {
      for topic in outcome.topics { coverage[topic, default: 0] += 1 }
      for type in outcome.notifications { notifications[type, default: 0] += 1 }
      remarks.formUnion(outcome.remarks)
    }
  }

  private enum Work: Sendable {
    case fixed(FixedCase)
    case seed(Int)
  }

  private static let slowFailureLimit: Int = 6

  private let target: any SearchTarget
  private let work: [Work]

  /// The shard `(k, n)` is every `n`th sequence, from the `k`th, which is counted from 1.
  package init(
    _ target: any SearchTarget, cases: [FixedCase], seeds: Range<Int>,
    shard: (number: Int, count: Int) = (1, 1)
  ) {
    self.target = target
    let all = cases.map(Work.fixed) + seeds.map(Work.seed)
    work = stride(from: shard.number - 1, to: all.count, by: shard.count).map { all[$0] }
  }

  package func run(atOnce: Int, progress: @escaping @Sendable (String) -> Void) async throws
    -> Results
  {
    var results = Results()
    let outcomes = try await playAll(atOnce: atOnce, progress: progress)
    results.isCutShort = outcomes.count < work.count
    for (work, outcome) in outcomes {
      let origin: String
      switch work {
      case .fixed(let fixed): (origin, results.caseCount) = (fixed.name, results.caseCount + 1)
      case .seed(let seed): (origin, results.seedCount) = ("seed \(seed)", results.seedCount + 1)
      }
      results.count(outcome)
      guard let failure = outcome.failure,
        !results.findings.contains(where: { $0.shrunk.explains(failure) })
      else { continue }
      progress("shrinking fault \(results.findings.count + 1)")
      var finding = try await shrink(failure, from: origin)
      let isExplained = { [shrunk = finding.shrunk] (other: Finding) in
        shrunk.explains(other.shrunk)
      }
      finding.origin = results.findings.first(where: isExplained)?.origin ?? origin
      results.findings.removeAll(where: isExplained)
      results.findings.append(finding)
    }
    return results
  }

  /// The outcomes are in the order of the work, however many sequences play at once.
  private func playAll(atOnce: Int, progress: @escaping @Sendable (String) -> Void) async throws
    -> [(Work, SequenceOutcome)]
  {
    try await withThrowingTaskGroup(of: (Int, SequenceOutcome).self) { group in
      var (waiting, slowFailures) = (work.indices, 0)
      var outcomes: [Int: SequenceOutcome] = [:]
      func startNext() {
        guard slowFailures < Self.slowFailureLimit, let index = waiting.popFirst() else { return }
        group.addTask { (index, try await play(work[index])) }
      }
      for _ in 0..<atOnce { startNext() }
      while let (index, outcome) = try await group.next() {
        outcomes[index] = outcome
        if outcome.failure?.violation.isSlowToShow == true { slowFailures += 1 }
        progress("sequence \(outcomes.count) of \(work.count)")
        startNext()
      }
      return outcomes.sorted { $0.key < $1.key }.map { (work[$0.key], $0.value) }
    }
  }

  private func play(_ work: Work) async throws -> SequenceOutcome {
    switch work {
    case .fixed(let fixed): try await target.play(fixed.steps)
    case .seed(let seed): try await target.play(seed: seed)
    }
  }

  private func shrink(_ found: Counterexample, from origin: String) async throws -> Finding {
    func replay(_ steps: [StoreAction]) async throws -> Counterexample? {
      let again = try await target.play(steps).failure
      return again?.violation.isLike(found.violation) == true ? again : nil
    }
    let limit = found.violation.isSlowToShow ? 12 : target.shrinkLimit
    let shrunk = try await found.shrunk(limit: limit, replay: replay)
    let again = try await replay(shrunk.steps)
    return Finding(origin: origin, shrunk: again ?? shrunk, isRepeatable: again != nil)
  }
}

extension Counterexample {
  /// However a purchase comes from outside, it reaches an app in one way, so that is one trouble.
  private var troubles: Set<Topic> {
    let outside: Set<Topic> = [.interruptedPurchase, .secondDevice, .promotedPurchase, .offer]
    let topics = steps.compactMap(Topic.exercised).map { outside.contains($0) ? .askToBuy : $0 }
    return Topic.troubles.union([.askToBuy, .refund]).intersection(topics)
  }

  fileprivate func explains(_ other: Counterexample) -> Bool {
    violation.isLike(other.violation) && troubles.isSubset(of: other.troubles)
  }
}
