import Foundation
import ShopbellEvents
import ShopbellStore
import Synchronization

/// The simulated clock moved. A long advance posts this after each stretch of its work.
public struct ClockMoved: Event, Hashable {
  /// The simulated time.
  public let now: Date
  /// Where the advance ends.
  public let destination: Date
}

/// The store's time, as an app sees it. Only the simulator moves it.
final class SimulatedClock: StoreClock {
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

  init(now: Date) { state = Mutex(State(now: now)) }

  var now: Date { state.withLock { $0.now } }

  func wake(at date: Date, _ action: @escaping @Sendable () -> Void) -> CancelToken {
    let (id, isDue) = state.withLock { state in
      state.lastId += 1
      if date > state.now { state.alarms[state.lastId] = Alarm(date: date, action: action) }
      return (state.lastId, date <= state.now)
    }
    if isDue { action() }
    return CancelToken { [self] in _ = state.withLock { $0.alarms.removeValue(forKey: id) } }
  }

  /// Sets the time, and answers whether that is a change.
  func set(_ date: Date) -> Bool {
    state.withLock { exchange(&$0.now, with: date) != date }
  }

  func ringAlarms() {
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
