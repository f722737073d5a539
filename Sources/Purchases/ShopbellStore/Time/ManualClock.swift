import Foundation
import Synchronization

/// A simulated store's time, as an app sees it. Only its owner moves it.
package final class ManualClock: StoreClock {
  private struct Alarm {
    let date: Date
    let action: @Sendable () -> Void
  }

  private struct State {
    var now: Date
    var alarms: [Int: Alarm] = [:]
    var lastId = 0
  }

  private let state: Mutex<State>

  package init(now: Date) { state = Mutex(State(now: now)) }

  package var now: Date { state.withLock { $0.now } }

  package func wake(at date: Date, _ action: @escaping @Sendable () -> Void) -> CancelToken {
    let (id, isDue) = state.withLock { state in
      state.lastId += 1
      if date > state.now { state.alarms[state.lastId] = Alarm(date: date, action: action) }
      return (state.lastId, date <= state.now)
    }
    if isDue { action() }
    return CancelToken { [self] in _ = state.withLock { $0.alarms.removeValue(forKey: id) } }
  }

  /// Sets the time, and answers whether that is a change.
  package func set(_ date: Date) -> Bool {
    state.withLock { exchange(&$0.now, with: date) != date }
  }

  package func ringAlarms() {
    let due = state.withLock { state in
      let due = state.alarms.filter { $0.value.date <= state.now }
      for id in due.keys { state.alarms[id] = nil }
      return due
    }
    for (_, alarm) in due.sorted(by: { ($0.value.date, $0.key) < ($1.value.date, $1.key) }) {
      alarm.action()
    }
  }
}
