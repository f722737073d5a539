internal import CEvent
import Foundation

/// Keeps connections from taking the last file descriptors, which the ledger and webhooks need.
///
/// While only those are left, a listener accepts nothing, and new clients wait in its backlog.
@EventLoop
enum DescriptorReserve {
  private static let size: Int = 64
  private static let pause: Duration = .milliseconds(50)

  private static var paused: [OpaquePointer: Task<Void, any Error>] = [:]
  private static var nextWarning: ContinuousClock.Instant = .now

  static func pauseIfReached(_ listener: OpaquePointer) {
    if isReached(listener) { pause(listener) }
  }

  static func pause(_ listener: OpaquePointer) {
    evconnlistener_disable(listener)
    warn()
    forget(listener)
    paused[listener] = Task {
      repeat {
        try await Task.sleep(for: pause)
        try Task.checkCancellation()
      } while isReached(listener)
      evconnlistener_enable(listener)
    }
  }

  /// Call it before the listener is freed.
  static func forget(_ listener: OpaquePointer) { paused.removeValue(forKey: listener)?.cancel() }

  /// A new descriptor gets the lowest free number, which so tells how many are left.
  private static func isReached(_ listener: OpaquePointer) -> Bool {
    let lowestFree = fcntl(evconnlistener_get_fd(listener), F_DUPFD_CLOEXEC, 0)
    guard lowestFree >= 0 else { return true }
    close(lowestFree)
    let limit = Int(getdtablesize())
    return lowestFree >= limit - min(size, limit / 4)
  }

  private static func warn() {
    // A write to a pipe that nobody reads would stop the whole server.
    var errors = pollfd(fd: STDERR_FILENO, events: Int16(POLLOUT), revents: 0)
    guard nextWarning <= .now, poll(&errors, 1, 0) == 1 else { return }
    nextWarning = .now + .seconds(60)
    let line = """
      shopbell: warning: too many connections for the limit of \(getdtablesize()) file \
      descriptors. New ones wait until others close; raise the limit with ulimit -n.\n
      """
    write(STDERR_FILENO, line, line.utf8.count)
  }
}
