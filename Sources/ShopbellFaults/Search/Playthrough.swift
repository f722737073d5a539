import Foundation
import ShopbellSimulator
import ShopbellStore

/// One sequence of steps, played against a fresh store and a fresh installation of the app.
final class Playthrough {
  let store: StoreSimulator
  let hazards: Hazards = Hazards()
  let recipe: AppRecipe
  let patience: Duration
  private let device: SimulatedDevice
  private var disk = SimulatedDisk.Contents()

  /// The steps that had an effect.
  private(set) var played: [SearchStep] = []
  private(set) var app: RunningApp?
  /// The store's records as of the last check.
  var account: CustomerAccount
  /// Why the store last refused a step.
  var refusal: ActionError?
  var user: AppUser = .first
  var excuses: Excuses = Excuses()

  var isAppRunning: Bool { app?.process.isAlive == true }
  var token: UUID? { recipe.hasUsers ? user.id : nil }

  init(catalog: Catalog, recipe: AppRecipe, patience: Duration) throws {
    try recipe.features.validate(against: catalog)
    store =
      try recipe.start.map { try StoreSimulator(catalog: catalog, start: $0) }
      ?? StoreSimulator(catalog: catalog)
    device = try store.device(for: SearchStep.customer)
    account = try store.account(of: SearchStep.customer)
    self.recipe = recipe
    self.patience = patience
  }

  /// Launches the app, plays steps until `next` has no more, and stops at the first broken rule.
  func run(_ next: (Playthrough) throws -> SearchStep?) async throws -> Counterexample<SearchStep>?
  {
    let violation: Violation?
    do {
      violation = try await firstViolation(next)
    } catch {
      try? await quit()
      throw error
    }
    try await quit()
    return violation.map { Counterexample(steps: played, violation: $0) }
  }

  private func firstViolation(_ next: (Playthrough) throws -> SearchStep?) async throws
    -> Violation?
  {
    try await launch()
    if let violation = try await check() { return violation }
    while let step = try next(self) {
      try Task.checkCancellation()
      if let violation = try await play(step) { return violation }
    }
    return try await recover().map {
      Violation($0.rule, $0.detail + " (in the recovery that follows the last step)")
    }
  }

  /// Ends all trouble and gives each user a launch, after which there is no excuse left.
  private func recover() async throws -> Violation? {
    try await releaseDeliveries()
    if let violation = try await check() { return violation }
    hazards.state.withLock { $0 = Hazards.State() }
    try store.perform(.injectError(.sync, nil))
    let hasOtherPaid = account.transactions.contains { $0.appAccountToken == user.other.id }
    for next in recipe.hasUsers && hasOtherPaid ? [user, user.other] : [user] {
      user = next
      try await launch()
      if excuses.awaitingRestore.contains(user) { try await restore() }
      if let violation = try await check() { return violation }
    }
    return nil
  }

  func record(_ step: SearchStep) { played.append(step) }

  func launch() async throws {
    try await quit()
    excuses.hasSwitchedUser = false
    app = try await RunningApp(recipe, device: device, disk: disk, hazards: hazards, user: user.id)
    try await app?.settle()
  }

  func quit() async throws {
    try await app.take()?.close()
  }

  func eraseDisk() { disk = SimulatedDisk.Contents() }
}
