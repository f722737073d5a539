import Foundation
import ShopbellEvents
import ShopbellStore

/// One action on its way through a store.
///
/// Most take one step. An advance takes many, each committed and announced before the next, so that
/// memory stays flat and a server can send webhooks and answer requests between them.
package struct ActionRun {
  /// How a server has an advance proceed.
  package struct Pace {
    /// How many due changes one step may hold.
    let stepLength: Int
    /// A date at which to end the step.
    let pause: Date?
    /// Whether to end the step after the first instant at which anything happens.
    let pausesAtEachInstant: Bool
    /// The most timeline entries that the whole advance may be expected to make.
    let entryLimit: Int?

    package init(stepLength: Int, pause: Date?, pausesAtEachInstant: Bool, entryLimit: Int?) {
      (self.stepLength, self.pause) = (stepLength, pause)
      (self.pausesAtEachInstant, self.entryLimit) = (pausesAtEachInstant, entryLimit)
    }
  }

  private let action: StoreAction
  private let simulator: StoreSimulator
  private var destination: StoreTime.Destination?
  /// The store's count of wipes when the advance began.
  private var wipeCount: Int?
  /// Whether the last step left more to do at the present instant.
  package private(set) var isWithinInstant: Bool = false

  package init(_ action: StoreAction, in simulator: StoreSimulator) {
    (self.action, self.simulator) = (action, simulator)
  }

  /// Takes the next step, and answers whether that was the last.
  package mutating func step(_ pace: Pace? = nil) throws -> Bool {
    switch action.kind {
    case .clock(.run(let monthLength)): try simulator.runClock(monthLength: monthLength)
    case .clock(.stop): simulator.runningClock.stop()
    case .clock(let move) where move.isAdvance: return try advance(move, pace)
    case .store(.wipe):
      simulator.runningClock.stop()
      try simulator.transact { try $0.perform(action) }
    default:
      do {
        try simulator.transact { try $0.perform(action) }
      } catch let error as PaymentError {
        throw ActionError(error)
      }
    }
    return true
  }

  /// Gives up a paced advance where it stands, once the instant that it was in is over.
  package func abandon() {
    simulator.store.changeUnstored { $0.timekeeping.isPausedWithinInstant = false }
    // If the ledger fails, what is overdue stays so, and the next call reports the failure.
    try? simulator.refresh()
  }

  private mutating func advance(_ move: ClockAction, _ pace: Pace?) throws -> Bool {
    let stepLength = pace?.stepLength ?? simulator.stepLength
    let (progress, hasArrived) = try simulator.commit { store in
      guard (exchange(&wipeCount, with: store.wipeCount) ?? store.wipeCount) == store.wipeCount
      else {
        throw ActionError(.notApplicable, "the store was wiped during this advance")
      }
      let (time, timekeeping) = (store.state.time, store.timekeeping)
      let goal = try destination ?? begin(move, in: store, entryLimit: pace?.entryLimit)
      destination = goal
      var end = min(goal.date, pace?.pause ?? goal.date)
      if pace?.pausesAtEachInstant == true { end = min(end, timekeeping.nextDueDate ?? end) }

      let isDone = timekeeping.runDue(until: end, limit: stepLength)
      isWithinInstant = !isDone
      if pace != nil { timekeeping.isPausedWithinInstant = !isDone }
      if isDone { time.move(to: end == goal.date ? goal : .init(date: end)) }
      return (ClockMoved(now: time.now, destination: goal.date), isDone && end == goal.date)
    }
    simulator.center.post(progress, from: simulator)
    return hasArrived
  }

  private func begin(_ move: ClockAction, in store: StoreRules, entryLimit: Int?) throws
    -> StoreTime.Destination
  {
    let goal = try store.state.time.destination(of: move) ?? .init(date: store.now)
    guard let entryLimit, case let count = store.timekeeping.expectedEntryCount(until: goal.date),
      count > entryLimit
    else { return goal }
    throw ActionError(
      .limitReached,
      "this advance would make about \(count) changes, and this request may make \(entryLimit) more; "
        + "advance less at a time")
  }
}

extension ClockAction {
  package var isAdvance: Bool {
    switch self {
    case .advance, .advanceTo: true
    case .start, .timeZone, .run, .stop: false
    }
  }
}
