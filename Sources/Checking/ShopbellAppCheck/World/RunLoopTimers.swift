import CLaunchHooks
import Foundation
import ShopbellEvents

/// Gives the main run loop a turn whenever one of its `Timer`s is due by the store's clock.
///
/// The run loop itself then decides what fires, so a repeating timer that has missed many turns
/// fires once.
enum RunLoopTimers {
  /// When each of the run loop's modes next wants to wake, by the descriptor that it waits on.
  private static let wakeTimes = Locked<[Int32: Int64]>([:])

  static func start() {
    current_launch_hooks().pointee.did_set_timer = { RunLoopTimers.wake($0, at: $1) }
  }

  private static func wake(_ descriptor: Int32, at uptime: Int64) {
    guard wakeTimes.withLock({ $0.updateValue(uptime, forKey: descriptor) }) != uptime, uptime > 0
    else { return }
    let delay = uptime - launch_uptime_offset - current_launch_hooks().pointee.now
    // A microsecond more covers the run loop's rounding.
    Scheduler.shared.add(to: .main, after: Double(delay) / 1e9 + 1e-6) {
      guard wakeTimes.withLock({ $0[descriptor] }) == uptime else { return }
      wakeTimes.withLock { $0[descriptor] = nil }
      expire_timer(descriptor)
      _ = RunLoop.main.run(mode: .default, before: .distantPast)
    }
  }
}
