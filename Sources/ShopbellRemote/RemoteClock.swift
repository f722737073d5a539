import Foundation
import ShopbellEvents
import ShopbellStore

/// The server's simulated time, as last heard.
final class RemoteClock: StoreClock {
  /// The time in one of the server's replies.
  struct Reading: Decodable {
    let now: Double
    /// The server's real time, which orders replies that overtake each other.
    let readAt: Double
  }

  private typealias Alarm = (id: UUID, date: Date, action: @Sendable () -> Void)

  private let state: Locked<(reading: Reading, alarms: [Alarm])>

  init(_ reading: Reading) { state = Locked((reading, [])) }

  var now: Date { Date(wireMilliseconds: state.withLock { $0.reading.now }) }

  func wake(at date: Date, _ action: @escaping @Sendable () -> Void) -> CancelToken {
    let id = UUID()
    state.withLock { $0.alarms.append((id, date, action)) }
    ring()
    return CancelToken { [self] in _ = takeAlarms { $0.id == id } }
  }

  func follow(_ reading: Reading) {
    state.withLock { if reading.readAt >= $0.reading.readAt { $0.reading = reading } }
    ring()
  }

  private func ring() {
    let now = now
    for alarm in takeAlarms(where: { $0.date <= now }).sorted(by: { $0.date < $1.date }) {
      alarm.action()
    }
  }

  /// The alarms leave the lock before they are called or freed.
  private func takeAlarms(where isTaken: (Alarm) -> Bool) -> [Alarm] {
    state.withLock { state in
      defer { state.alarms.removeAll(where: isTaken) }
      return state.alarms.filter(isTaken)
    }
  }
}
