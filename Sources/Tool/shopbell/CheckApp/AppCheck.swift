import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellSimulator

/// The search of one app whose driver is built, from the first launch to the report.
struct AppCheck {
  private let world: AppWorld
  private let folder: FaultFolder
  private var search: AppSearch

  /// Launches the app to learn what can fairly be asked of it.
  ///
  /// - Parameter productIds: These take the place of the products in the driver's terms.
  init(world: AppWorld, productIds: [String]?, stepCount: Int, folder: FaultFolder) async throws {
    (self.world, self.folder) = (world, folder)
    let probe = AppProbe(world: world)
    var terms = try await probe.terms()
    terms.productIds = productIds ?? terms.productIds
    let products = try world.catalog.searchableProducts(terms.productIds)
    search = try AppSearch(
      catalog: world.catalog, terms: terms, abilities: try await probe.abilities(selling: products)
    ) { try ProcessInstallation(world: world) }
    search.makeStore = world.makeStore
    search.stepCount = stepCount
  }

  func survey(
    seeds: Range<Int>, shard: (number: Int, count: Int), atOnce: Int,
    progress: @escaping @Sendable (String) -> Void
  ) async throws -> CheckReport {
    try folder.clear()
    let results = try await Survey(search, cases: search.cases, seeds: seeds, shard: shard)
      .run(atOnce: atOnce, progress: progress)
    var report = CheckReport()
    for (number, finding) in zip(1..., results.findings) {
      // With no steps, the first launch is the fault.
      let steps = finding.shrunk.steps.isEmpty ? [.app(.launch)] : finding.shrunk.steps
      let found = Counterexample(steps: steps, violation: finding.shrunk.violation)
      var fault = CheckReport.Fault(
        found, origin: finding.origin, isRepeatable: finding.isRepeatable)
      fault.hint = found.driverHint
      fault.scenarioFile = try folder.write(
        fault.fileText, to: "fault-\(number).scenario")
      (_, fault.traceFile, fault.outputFile) = try await traced("fault-\(number)") {
        try await $0.play(steps)
      }
      report.faults.append(fault)
    }
    (report.coverage.fixedCases, report.coverage.randomSequences) = (
      results.caseCount, results.seedCount
    )
    report.coverage.count(results.coverage, of: Topic.ofApps, obstacle: search.obstacle)
    report.notices = notices + results.remarks.sorted()
    if results.isCutShort {
      report.notices.append("The search ended early, because the app kept hanging.")
    }
    return report
  }

  func replay(_ scenarios: [Input]) async throws -> CheckReport {
    var report = CheckReport()
    var counts: [Topic: Int] = [:]
    for (number, input) in zip(1..., scenarios) {
      do {
        let steps = try search.steps(in: input.text())
        let (outcome, page, output) = try await traced("replay-\(number)") {
          try await $0.replay(steps)
        }
        for topic in outcome.topics { counts[topic, default: 0] += 1 }
        guard let failure = outcome.failure else { continue }
        var fault = CheckReport.Fault(failure, origin: input.name, isRepeatable: true)
        (fault.traceFile, fault.outputFile) = (page, output)
        report.faults.append(fault)
      } catch let error where error is ScenarioError || error is FaultSearchError {
        throw CommandError("\(input.name): \(error)")
      }
    }
    report.coverage.replayedScenarios = scenarios.count
    report.coverage.count(counts, of: Topic.ofApps) {
      search.obstacle(to: $0) ?? "no scenario has it"
    }
    report.notices = notices
    return report
  }

  private var notices: [String] { world.behavior.withLock { $0.notices.sorted() } }

  /// Plays once with a trace. If a rule breaks, it writes the page, and whatever the app printed.
  private func traced(_ name: String, _ play: (AppSearch) async throws -> SequenceOutcome)
    async throws -> (outcome: SequenceOutcome, page: String?, output: String?)
  {
    var (search, recorder) = (search, RunRecorder())
    search.install = { [world, recorder] in
      try ProcessInstallation(world: world, recorder: recorder)
    }
    search.willPlay = recorder.noteStep
    let outcome = try await play(search)
    guard let violation = outcome.failure?.violation else { return (outcome, nil, nil) }
    recorder.noteFault(violation)
    let output =
      recorder.output.isEmpty ? nil : try folder.write(recorder.output, to: "\(name).log")
    let page = recorder.trace.html(title: "Broken rule: \(violation.rule)")
    return (outcome, try folder.write(page, to: "\(name).html"), output)
  }
}
