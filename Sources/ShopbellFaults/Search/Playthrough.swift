import Foundation
import ShopbellSimulator
import ShopbellStore

/// One sequence of steps, played against a fresh store and a fresh installation of the app.
final class Playthrough {
  let store: StoreSimulator
  let faults: DeviceFaults = DeviceFaults()
  let recipe: AppRecipe
  let patience: Duration
  private let device: SimulatedDevice
  private var disk = SimulatedDisk.Contents()

  /// The steps that had an effect.
  private(set) var played: [StoreAction] = []
  private(set) var app: RunningApp?
  /// The store's records as of the last check.
  var account: CustomerAccount
  /// Why the store last refused a step.
  var refusal: ActionError?
  var user: AppUser = .first
  var allowances: Allowances = Allowances()

  var isAppRunning: Bool { app?.process.isAlive == true }
  var token: UUID? { recipe.hasUsers ? user.id : nil }

  init(catalog: Catalog, recipe: AppRecipe, patience: Duration) throws {
    try recipe.features.validate(against: catalog)
    store =
      try recipe.start.map { try StoreSimulator(catalog: catalog, start: $0) }
      ?? StoreSimulator(catalog: catalog)
    device = try store.device(for: AppAction.customer)
    account = try store.account(of: AppAction.customer)
    self.recipe = recipe
    self.patience = patience
  }

  /// Launches the app, plays steps until `next` has no more, and stops at the first broken rule.
  func run(_ next: (Playthrough) throws -> StoreAction?) async throws -> Counterexample? {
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

  private func firstViolation(_ next: (Playthrough) throws -> StoreAction?) async throws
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
    faults.state.withLock { $0 = DeviceFaults.State() }
    try store.perform(.injectError(.sync, nil))
    let hasOtherPaid = account.transactions.contains { $0.appAccountToken == user.other.id }
    for next in recipe.hasUsers && hasOtherPaid ? [user, user.other] : [user] {
      user = next
      try await launch()
      if allowances.awaitingRestore.contains(user) { try await restore() }
      if let violation = try await check() { return violation }
    }
    return nil
  }

  func record(_ step: StoreAction) { played.append(step) }

  func launch() async throws {
    try await quit()
    allowances.hasSwitchedUser = false
    app = try await RunningApp(recipe, device: device, disk: disk, faults: faults, user: user.id)
    try await app?.settle()
  }

  func quit() async throws {
    try await app.take()?.close()
  }

  func eraseDisk() { disk = SimulatedDisk.Contents() }
}

/// One of the two people who sign in to the app.
enum AppUser: Int, CaseIterable {
  case first = 1
  case second = 2

  var id: UUID { UUID(uuid: (0, 0, 0, 0, 0, 0, 0x40, 0, 0x80, 0, 0, 0, 0, 0, 0, UInt8(rawValue))) }
  var other: AppUser { self == .first ? .second : .first }
}
