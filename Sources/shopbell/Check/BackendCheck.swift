import CommandLineKit
import Foundation
import RandomKit
import ShopbellFaults
import ShopbellServer
import ShopbellSimulator

/// The fault search, played against a backend in another process.
struct BackendCheck {
  private static let replayLimit: Int = 300
  /// Faults that the App Store really has. Nothing is lost for good, since a backend that only
  /// listens could not survive that. Each trial puts in its own customer.
  private static let deliveryFaults: [(weight: Int, value: StoreAction)] = [
    (3, .duplicateWebhooks()), (3, .reorderWebhooks()), (1, .reorderWebhooks(count: 3)),
    (2, .delayWebhooks(by: .hours(1))), (2, .delayWebhooks(by: .hours(157))),
    (1, .resendWebhook("alice")),
  ]

  let server: StoreServer
  let grants: GrantsEndpoint
  let products: [CatalogProduct]
  let length: Int

  /// Plays one seeded sequence, and shrinks it if it breaks a rule.
  func report(forSeed seed: Int) async throws -> FaultReport? {
    var generator = StoreActionGenerator(seed: seed, products: products)
    var places = 0..<length
    var trial = try await Trial(server: server, grants: grants)
    let found = try await trial.play { account in
      guard places.popFirst() != nil else { return nil }
      return generator.random.isOne(in: 3)
        ? generator.random.pick(weighted: Self.deliveryFaults)
        : generator.next(for: account, token: nil)
    }
    guard let found else { return nil }
    guard try server.hasDeliveredAny() || found.violation.rule != .notificationsAccepted else {
      throw CommandError(
        "the webhook has accepted nothing: \(found.violation.detail). Is the backend running? It "
          + "must trust \(server.url)/shopbell/root.der, make no online checks, and expect Sandbox "
          + "and \(server.simulator.bundleId.terminalSafe) (see --bundle-id).")
    }

    // A month's length depends on the date, so the report starts when its own trial did.
    var starts = [found.steps.count: trial.start]
    func replay(_ steps: [StoreAction]) async throws -> Counterexample? {
      var (trial, rest) = (try await Trial(server: server, grants: grants), steps[...])
      let again = try await trial.play { _ in rest.popFirst() }
      guard let again, again.violation.rule == found.violation.rule else { return nil }
      starts[again.steps.count] = starts[again.steps.count] ?? trial.start
      return again
    }
    let best = try await found.shrunk(limit: Self.replayLimit, replay: replay)
    let isRepeatable =
      best.steps.count < found.steps.count ? true : try await replay(best.steps) != nil

    // The token is one that the backend has yet to see, so that the scenario replays against it.
    let token = UUID()
    let actions =
      [StoreAction.start(at: starts[best.steps.count] ?? trial.start)]
      + best.steps.map { $0.replacingCustomer(with: "alice", token: token) }
    return FaultReport(
      seed: seed, Counterexample(steps: actions, violation: best.violation),
      isRepeatable: isRepeatable)
  }
}
