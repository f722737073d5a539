import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellSimulator

/// One sequence of steps, played for a customer whom the backend has never met.
struct Trial {
  /// A backend that refuses every notification gets a new one with each renewal.
  private static let waitLimit: Int = 20

  private let server: StoreServer
  private let grants: GrantsEndpoint
  private let token: UUID = UUID()
  private var played: [StoreAction] = []
  private var customer: String { token.uuidString }

  let start: Date

  init(server: StoreServer, grants: GrantsEndpoint) async throws {
    self.server = server
    self.grants = grants
    // Erasing the earlier customers keeps their renewals from slowing each later trial.
    try await server.run("clear\nreset")
    start = server.simulator.now
  }

  /// Plays the steps that `next` gives, up to the first broken rule.
  mutating func play(_ next: (CustomerAccount) -> StoreAction?) async throws
    -> Counterexample?
  {
    while let step = next(try server.simulator.account(of: customer)) {
      if let found = try await take(step) { return found }
    }
    for _ in 0..<Self.waitLimit {
      guard let wait = try server.backlog(of: customer).wait else { break }
      if let found = try await take(wait) { return found }
    }
    return nil
  }

  private mutating func take(_ step: StoreAction) async throws -> Counterexample? {
    do {
      try await server.run(step.replacingCustomer(with: customer, token: token).description)
    } catch let error as ScenarioError where error.refusal != nil {
      return nil
    }
    played.append(step)
    return try await violation().map { Counterexample(steps: played, violation: $0) }
  }

  /// A backend is judged only on what it has been told, so not while anything is still owed to it.
  private func violation() async throws -> Violation? {
    let backlog = try server.backlog(of: customer)
    if let loss = backlog.loss { return Violation(.notificationsAccepted, loss) }
    guard backlog.wait == nil else { return nil }
    let now = server.simulator.now
    let truth = StoreTruth(try server.simulator.account(of: customer), at: now)
    let granted = try await grants.granted(to: token, at: now)
    return truth.excess(in: granted) ?? truth.shortfall(in: granted)
  }
}

extension FaultRule {
  static let notificationsAccepted: FaultRule = FaultRule("every notification is accepted")
}
