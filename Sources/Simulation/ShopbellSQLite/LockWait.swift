import Foundation

/// Waits for another process's lock, up to a limit.
///
/// SQLite's own handler backs off to a tenth of a second, and so loses every time to a busy writer.
final class LockWait {
  let timeout: Duration
  private var start: SuspendingClock.Instant = .now

  init(timeout: Duration) { self.timeout = timeout }

  func restart() { start = .now }

  /// Sleeps for a moment and returns true, or returns false if the time is up.
  func pause() -> Bool {
    guard start.duration(to: .now) < timeout else { return false }
    usleep(500)
    return true
  }
}
