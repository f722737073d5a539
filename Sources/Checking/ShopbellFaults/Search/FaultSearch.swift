import Foundation
import ShopbellSimulator

/// Looks for purchase bugs in an app, by playing seeded sequences of purchases and trouble.
///
/// ```swift
/// let search = FaultSearch(catalog: catalog) { launch in MyDriver(launch) }
/// if let fault = try await search.run() { print(fault) }
/// ```
///
/// After each step it compares what the app has granted with what the store has sold.
///
/// The store, the steps and the crash points are deterministic, but the order of the app's own
/// tasks is not. A scenario always replays if ``AppDriver/settle()`` awaits all of the app's work
/// and that work runs in one order, as that of `PaymentQueue` and `Entitlements` does. Work that
/// nothing awaits gets ``patience`` to finish. It can still meet a crash point a step later, and a
/// wrong state that rights itself in that time is not reported. A driver call that never returns
/// hangs the search.
public struct FaultSearch: Sendable {
  /// The seeds to try. Each gives one sequence, which stays the same within a release.
  public var seeds: Range<Int> = 0..<300
  /// How many steps a sequence has, from 1 to 1,000.
  public var stepCount: Int = 20
  /// The same as ``AppTerms/productIds`` of the ``terms``.
  public var productIds: [String]? {
    get { terms.productIds }
    set { terms.productIds = newValue }
  }
  /// How much real time the app's own tasks get to put a broken rule right before it counts.
  /// Zero suits an app whose ``AppDriver/settle()`` awaits all its work.
  public var patience: Duration = .milliseconds(500)
  /// How many sequences play at a time: by default one for each processor. The report is the same.
  /// Use 1 if the app has global state.
  public var sequencesAtOnce: Int = ProcessInfo.processInfo.activeProcessorCount

  /// The same as ``AppTerms/features`` of the ``terms``.
  public var features: [String: [String]] {
    get { terms.features }
    set { terms.features = newValue }
  }

  /// What the app sells and claims. By default it sells everything.
  public var terms: AppTerms = AppTerms()
  /// Whether to play the fixed cases first, and to add the rarer steps, such as Family Sharing,
  /// price rises, failing calls and unverified transactions. For StoreKit 1, use
  /// `shopbell check-app` instead.
  public var coversWholeStore: Bool = false

  private let catalog: Catalog
  private let hasUsers: Bool
  package var factory: AppFactory
  /// Where the clock starts.
  package var start: Date = StoreSimulator.defaultStart

  /// Sets up a search.
  ///
  /// - Parameters:
  ///   - catalog: What the store sells. Its test conditions apply too.
  ///   - launch: Starts the app. It is called again after each crash, and for each sequence, so
  ///     the app must keep nothing outside ``AppLaunch/disk``.
  public init<App: AppDriver>(
    catalog: Catalog, launch: @escaping @Sendable (AppLaunch) async throws -> App
  ) {
    self.catalog = catalog
    hasUsers = App.self is any SignInDriver.Type
    factory = AppFactory(makeDriver: launch)
  }

  /// Returns the fault of the lowest seed that has one, shrunk, or nil if there is none.
  ///
  /// - Throws: ``FaultSearchError`` for bad settings, or what the app throws for no cause of the
  ///   search's making when it is launched or asked what it has granted.
  public func run() async throws -> FaultReport? {
    guard (1...AppSearch.stepLimit).contains(stepCount), !seeds.isEmpty else {
      throw FaultSearchError(
        .invalidSettings, "a search needs at least one seed, and from 1 to 1,000 steps")
    }
    let search = try search(patience: patience)
    let cases = coversWholeStore ? search.cases : []
    let broken = try await firstResult(among: cases.indices, atOnce: sequencesAtOnce) {
      try await search.play(cases[$0].steps).failure
    }
    if let broken { return try await report(broken.result, seed: nil) }
    let first = try await firstResult(among: seeds, atOnce: sequencesAtOnce) {
      try await search.play(seed: $0).failure
    }
    guard let first else { return nil }
    return try await report(first.result, seed: first.seed)
  }

  /// Plays a scenario, such as that of a ``FaultReport``, and returns the fault if it is still there.
  ///
  /// The customer is `alice`. An app's step may also be written as a comment: `# app: buy coins`.
  /// - Throws: An error that names the line, if one is mistaken or the store refuses its action.
  public func replay(_ scenario: String) async throws -> FaultReport? {
    let search = try search(patience: patience)
    return try await search.replay(search.steps(in: scenario)).failure.map {
      FaultReport(seed: nil, $0)
    }
  }

  /// The scenario that a seed plays, and the store as it leaves it.
  package func transcript(seed: Int) async throws -> (lines: [String], store: StoreSimulator) {
    let search = try search(patience: patience)
    let play = try Playthrough(search, installation: search.install())
    _ = try await search.play(seed: seed, in: play)
    return (play.played.map(\.description), play.store)
  }

  private func search(patience: Duration) throws -> AppSearch {
    var abilities = AppAbilities()
    abilities.hasUsers = hasUsers
    var search = try AppSearch(catalog: catalog, terms: terms, abilities: abilities) { [factory] in
      InProcessInstallation(factory: factory, patience: patience)
    }
    (search.stepCount, search.isWide) = (stepCount, coversWholeStore)
    search.makeStore = { [catalog, start] in try StoreSimulator(catalog: catalog, start: start) }
    return search
  }

  private func report(_ found: Counterexample, seed: Int?) async throws -> FaultReport {
    var report = try await shrink(found, seed: seed)
    let shared = try await InProcessInstallation(factory: factory, patience: patience)
      .typesSharedByLaunches(in: search(patience: patience).makeStore)
    guard report.steps.isEmpty || !report.isRepeatable || !shared.isEmpty else { return report }
    let suspect =
      shared.isEmpty ? "A singleton may keep" : "\(shared.joined(separator: " or ")) keeps"
    report.hint =
      "\(suspect) state from one launch to the next. If that is the cause, run shopbell check-app, "
      + "which gives each launch a process of its own."
    return report
  }

  /// Shrinking fails many times over, so it is tried in haste first, and its result confirmed.
  private func shrink(_ found: Counterexample, seed: Int?) async throws -> FaultReport {
    for haste in [patience / 50, patience] {
      let hasty = try search(patience: haste)
      let shrunk = try await found.shrunk { try await hasty.play($0).failure }
      if let again = try await search(patience: patience).play(shrunk.steps).failure {
        return FaultReport(seed: seed, again)
      }
    }
    return FaultReport(seed: seed, found, isRepeatable: false)
  }
}
