import Foundation
import ShopbellEvents

/// A scenario that is played in strides, so that a server can send webhooks between them.
///
/// A stride is one action, or the part of an advance up to the next moment at which an attempt is
/// due. A handler that calls back therefore finds the store as it was at that moment.
package struct Playback {
  private let simulator: StoreSimulator
  private var steps: ArraySlice<Scenario.Step>
  private var destination: StoreState.Destination?

  package init(_ scenario: Scenario, at desk: ServerDesk) {
    simulator = desk.simulator
    steps = scenario.steps[...]
  }

  package var isFinished: Bool { steps.isEmpty }
  /// Whether the last stride stopped short of the end of an advance.
  package var isAdvancing: Bool { destination != nil }

  /// - Throws: ``ScenarioError`` if the store refuses the action.
  package mutating func stride() throws {
    guard let step = steps.first else { return }
    if case .advance(let findDestination) = step.action.effect {
      do {
        try advance(findDestination)
      } catch let refusal as ActionError where refusal.code != .damagedLedger {
        throw ScenarioError(line: step.line, refusal.reason, refusal: refusal)
      }
    } else {
      try simulator.run(step)
    }
    if !isAdvancing { steps.removeFirst() }
  }

  private mutating func advance(_ find: (StoreState) throws -> StoreState.Destination) throws {
    let (known, limit) = (destination, simulator.stretchLength)
    let (goal, hasArrived, now) = try simulator.commit { state in
      let goal = try known ?? find(state)
      return (goal, state.stride(toward: goal, limit: limit), state.now)
    }
    destination = hasArrived ? nil : goal
    simulator.center.post(ClockMoved(now: now, destination: goal.date), from: simulator)
  }
}

extension StoreState {
  /// Runs whole instants until an attempt may be due or about `limit` things have happened.
  /// Answers whether the clock has arrived.
  fileprivate mutating func stride(toward goal: Destination, limit: Int) -> Bool {
    let sendsWebhooks = server?.sendsWebhooks == true
    while true {
      let attempt = server?.nextAttempt()
      let dates = [attempt, renewalSchedule.earliest()?.date, requestSchedule.earliest()?.date]
      guard let next = dates.compactMap({ $0 }).min(), next < goal.date else {
        return advance(to: goal, limit: .max)
      }
      store.now = max(now, next)
      runDue(until: now)
      if next == attempt || outbox.entries.count >= (sendsWebhooks ? 1 : limit) { return false }
    }
  }
}
