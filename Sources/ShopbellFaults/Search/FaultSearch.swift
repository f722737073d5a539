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
public struct FaultSearch: Sendable {
  private static let stepLimit: Int = 1000

  /// The seeds to try. Each gives one sequence, and always the same one.
  public var seeds: Range<Int> = 0..<300
  /// How many steps a sequence has, from 1 to 1,000.
  public var stepCount: Int = 20
  /// The products that the app sells, or nil for all that have a price in the catalog.
  public var productIds: [String]?
  /// How much real time the app's own tasks get to put a broken rule right before it counts.
  /// Zero suits an app whose ``AppDriver/settle()`` awaits all its work.
  public var patience: Duration = .milliseconds(500)
  /// How many sequences play at a time: by default one for each processor. The report is the same.
  public var sequencesAtOnce: Int = ProcessInfo.processInfo.activeProcessorCount

  /// The products that unlock each feature, for an app that knows only whether it is unlocked.
  /// With `["pro": ["monthly", "yearly"]]`, ``Granted/access`` holds `pro` in place of either id.
  public var features: [String: [String]] {
    get { recipe.features.productIds }
    set { recipe.features.productIds = newValue }
  }

  private let catalog: Catalog
  package var recipe: AppRecipe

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
    recipe = AppRecipe(hasUsers: App.self is any SignInDriver.Type, makeDriver: launch)
  }

  /// Returns the fault of the lowest seed that has one, shrunk, or nil if there is none.
  ///
  /// - Throws: ``FaultSearchError`` for bad settings, or what the app throws for no cause of the
  ///   search's making when it is launched or asked what it has granted.
  public func run() async throws -> FaultReport? {
    guard (1...Self.stepLimit).contains(stepCount), !seeds.isEmpty else {
      throw FaultSearchError(
        .invalidSettings, "a search needs at least one seed, and from 1 to 1,000 steps")
    }
    let first = try await firstResult(among: seeds, atOnce: sequencesAtOnce) { seed in
      try await play(seed: seed).failure
    }
    guard let first else { return nil }
    return try await report(first.result, first.seed)
  }

  /// Plays a scenario, such as that of a ``FaultReport``, and returns the fault if it is still there.
  ///
  /// The customer is `alice`.
  /// - Throws: An error that names the line, if one is mistaken or the store refuses its action.
  public func replay(_ scenario: String) async throws -> FaultReport? {
    let steps = try Scenario.steps(withAppComments: scenario, catalog: catalog)
    guard (1...Self.stepLimit).contains(steps.count) else {
      throw FaultSearchError(.invalidScenario, "a scenario to replay needs from 1 to 1,000 steps")
    }
    var rest = steps[...]
    var line = 0
    let play = try Playthrough(catalog: catalog, recipe: recipe, patience: patience)
    let failure = try await play.run { play in
      if let refusal = play.refusal {
        throw FaultSearchError(.invalidScenario, "line \(line): \(refusal)")
      }
      guard let next = rest.popFirst() else { return nil }
      line = next.line
      return next.action
    }
    return failure.map { FaultReport(seed: nil, $0) }
  }

  /// The scenario that a seed plays, and the store as it leaves it.
  package func transcript(seed: Int) async throws -> (lines: [String], store: StoreSimulator) {
    let play = try await play(seed: seed).play
    return (play.played.map(\.description), play.store)
  }

  private func play(seed: Int) async throws -> (
    play: Playthrough, failure: Counterexample?
  ) {
    var generator = AppActionGenerator(
      seed: seed, products: try catalog.searchableProducts(productIds), hasUsers: recipe.hasUsers)
    let play = try Playthrough(catalog: catalog, recipe: recipe, patience: patience)
    var triesLeft = stepCount * 10
    let failure = try await play.run { play in
      triesLeft -= 1
      return play.played.count < stepCount && triesLeft >= 0 ? generator.next(in: play) : nil
    }
    return (play, failure)
  }

  private func play(_ steps: [StoreAction], patience: Duration) async throws
    -> Counterexample?
  {
    var rest = steps[...]
    return try await Playthrough(catalog: catalog, recipe: recipe, patience: patience)
      .run { _ in rest.popFirst() }
  }

  /// Shrinking fails many times over, so it is tried in haste first, and its result confirmed.
  private func report(_ found: Counterexample, _ seed: Int) async throws -> FaultReport {
    for haste in [patience / 50, patience] {
      let shrunk = try await found.shrunk { try await play($0, patience: haste) }
      if let again = try await play(shrunk.steps, patience: patience) {
        return FaultReport(seed: seed, again)
      }
    }
    return FaultReport(seed: seed, found, isRepeatable: false)
  }
}
