import Foundation
import ShopbellEvents
import ShopbellStore

/// The server's simulated time, as last heard.
struct RemoteClock: Sendable {
  /// The time in one of the server's replies.
  struct Reading: Decodable {
    let now: Double
    /// The server's real time, which orders replies that overtake each other.
    let readAt: Double
  }

  let clock: ManualClock
  private let lastReadAt: Locked<Double>

  init(_ reading: Reading) {
    clock = ManualClock(now: Date(wireMilliseconds: reading.now))
    lastReadAt = Locked(reading.readAt)
  }

  func follow(_ reading: Reading) {
    let hasMoved = lastReadAt.withLock { last in
      guard reading.readAt >= last else { return false }
      last = reading.readAt
      return clock.set(Date(wireMilliseconds: reading.now))
    }
    if hasMoved { clock.ringAlarms() }
  }
}
