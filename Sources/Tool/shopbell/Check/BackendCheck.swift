import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

/// The search of one backend in another process, from the first contact to the report.
struct BackendCheck: SearchTarget {
  /// The backend remembers earlier checks, so the store takes one of these seeds by chance.
  static let storeSeeds: Range<Int> = 1..<500_000
  static let forgedSeeds: Range<Int> = 500_000..<1_000_000
  private static let stepLimit: Int = 1000

  let server: StoreServer
  let routes: BackendRoutes
  let terms: BackendTerms
  let forger: Forger
  var patience: Patience
  let stepCount: Int
  /// Whether each sequence starts after the last one ended. Otherwise all start on the same day,
  /// which keeps dates within what any database can hold.
  var keepsTimeMovingForward: Bool = false
  /// A replay takes tens of requests.
  let shrinkLimit: Int = 60

  // MARK: Playing

  func play(_ steps: [StoreAction]) async throws -> SequenceOutcome {
    var (trial, rest) = (Trial(self), steps[...])
    return try await trial.play { _ in rest.popFirst() }
  }

  func play(seed: Int) async throws -> SequenceOutcome {
    var generator = BackendActionGenerator(seed: seed, terms: terms)
    var (trial, places) = (Trial(self), 0..<stepCount)
    return try await trial.play { _ in
      guard places.popFirst() != nil else { return nil }
      return generator.next(for: try server.simulator.account(of: AppAction.customer))
    }
  }

  /// Tells a backend that is set up wrongly from one with a bug.
  func makeContact() async throws {
    var detail = ""
    let buys = terms.samples.map { StoreAction.buy(AppAction.customer, $0.id) }
    for step in buys + [.testNotification] {
      var (trial, rest) = (Trial(self), [step][...])
      let violation = try await trial.play { _ in rest.popFirst() }.failure?.violation
      if let violation, violation.rule == .grantsAnswered { throw CommandError(violation.detail) }
      if let reply = trial.lastSubmissionReply, [nil, 401, 404, 405].contains(reply.status) {
        throw CommandError("--submit did not take a true purchase: \(reply)")
      }
      if trial.hasDeliveredAny { return }
      detail = violation?.detail ?? detail
      if violation?.isSlowToShow == true { break }
    }
    let store = server.simulator
    throw CommandError(
      "the webhook has accepted nothing: \(detail). Is the backend running? It must trust "
        + "\(server.url)/shopbell/root.der, and expect \(store.environment.rawValue) and "
        + "\(store.bundleId.terminalSafe) (see --bundle-id). It must not hold the store's dates "
        + "against its own clock.")
  }

  /// Whether the backend grants a purchase only if it is later than all that it has seen, as one
  /// does whose test clock follows the store's and never goes back.
  func needsTimeToMoveForward() async throws -> Bool {
    let buys = terms.samples.map { StoreAction.buy(AppAction.customer, $0.id) }
    let (later, latest) = (StoreAction.advance(by: .years(2)), StoreAction.advance(by: .years(4)))
    guard try await play([later] + buys).failure == nil else { return false }
    // A wrong answer here is no fault, and must not shorten the waits of the search.
    var probe = self
    probe.patience = Patience(limit: patience.limit)
    guard try await probe.play(buys).failure != nil else { return false }
    return try await play([latest] + buys).failure == nil
  }

  // MARK: Reporting

  func survey(
    cases: [FixedCase], seeds: Range<Int>, shard: (number: Int, count: Int), folder: FaultFolder,
    progress: @escaping @Sendable (String) -> Void
  ) async throws -> CheckReport {
    try folder.clear()
    // The backend knows one store, and that has one clock.
    let results = try await Survey(self, cases: cases, seeds: seeds, shard: shard)
      .run(atOnce: 1, progress: progress)
    var report = report(of: results, otherwise: nil)
    for (number, finding) in zip(1..., results.findings) {
      var fault = fault(finding.shrunk, origin: finding.origin, isRepeatable: finding.isRepeatable)
      fault.scenarioFile = try folder.write(fault.fileText, to: "fault-\(number).scenario")
      report.faults.append(fault)
    }
    if results.isCutShort {
      report.notices.append("The search ended early, because the webhook kept timing out.")
    }
    return report
  }

  /// The steps of a scenario, checked as a whole.
  static func steps(in input: Input, terms: BackendTerms) throws -> [Scenario.Step] {
    let steps: [Scenario.Step]
    do {
      steps = try Scenario(input.text(), catalog: terms.catalog).steps
    } catch let error as ScenarioError {
      throw CommandError("\(input.name): \(error)")
    }
    guard (1...stepLimit).contains(steps.count) else {
      throw CommandError("\(input.name): a scenario to replay needs from 1 to 1,000 steps")
    }
    for step in steps {
      guard let obstacle = terms.obstacle(to: step.action) else { continue }
      throw CommandError("\(input.name): line \(step.line) cannot be played: \(obstacle)")
    }
    return steps
  }

  /// Plays steps that somebody wrote, for whom an impossible one is a mistake.
  func replay(_ scenarios: [(name: String, steps: [Scenario.Step])]) async throws -> CheckReport {
    var (results, faults) = (Survey.Results(), [CheckReport.Fault]())
    for (name, steps) in scenarios {
      var (trial, rest, line) = (Trial(self), steps[...], 0)
      let outcome = try await trial.play { trial in
        if let refusal = trial.refusal { throw CommandError("\(name): line \(line): \(refusal)") }
        line = rest.first?.line ?? line
        return rest.popFirst()?.action
      }
      results.count(outcome)
      if let found = outcome.failure {
        faults.append(fault(found, origin: name, isRepeatable: true))
      }
    }
    var report = report(of: results, otherwise: "no scenario has it")
    (report.faults, report.coverage.replayedScenarios) = (faults, scenarios.count)
    return report
  }

  private func report(of results: Survey.Results, otherwise reason: String?) -> CheckReport {
    var report = CheckReport()
    (report.coverage.fixedCases, report.coverage.randomSequences) = (
      results.caseCount, results.seedCount
    )
    report.coverage.count(results.coverage, of: Topic.ofBackends) {
      terms.obstacle(to: $0)
        ?? ($0 == .failingAPI ? "the backend made no call in an outage" : reason)
    }
    report.coverage.count(notifications: results.notifications) { terms.obstacle(to: $0) ?? reason }
    if let lag = patience.usualLag {
      let milliseconds = Int(lag / .milliseconds(1))
      report.notices = ["The backend was given time, and usually needed \(milliseconds) ms."]
    }
    if keepsTimeMovingForward {
      report.notices += ["The backend's clock never goes back, so each sequence had a later year."]
    }
    return report
  }

  /// Its purchases carry tokens that the backend has yet to see, so that `serve` can play it too.
  private func fault(_ found: Counterexample, origin: String, isRepeatable: Bool)
    -> CheckReport.Fault
  {
    var apps = UserApps(store: server.simulator, routes: routes)
    let steps = found.steps.map { TrialStep($0).withToken(finishes: true) { apps.token(of: $0) } }
    var fault = CheckReport.Fault(
      Counterexample(steps: steps, violation: found.violation), origin: origin,
      isRepeatable: isRepeatable)
    fault.hint = found.violation.hint
    return fault
  }
}
