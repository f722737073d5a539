import ShopbellStore
import Synchronization

/// Counts the app's work that is under way, so that a test can wait for it.
final class PendingWork: Sendable {
  private struct State {
    var running: Set<Int> = []
    var callCount = 0
  }

  /// The work that stands for the running detached task.
  @TaskLocal static var ofDetachedTask: CancelToken?

  private let state = Mutex(State())

  var isIdle: Bool { state.withLock { $0.running.isEmpty } }
  /// Rises with each sign of life from the app.
  var callCount: Int { state.withLock { $0.callCount } }

  func noteCall() { state.withLock { $0.callCount += 1 } }

  /// Begins a piece of work, which lasts until the token is cancelled or freed.
  func begin() -> CancelToken {
    let id = state.withLock { state in
      state.callCount += 1
      return state.running.insert(state.callCount).memberAfterInsert
    }
    return CancelToken { [self] in
      state.withLock { if $0.running.remove(id) != nil { $0.callCount += 1 } }
    }
  }

  func abandonAll() { state.withLock { $0.running = [] } }
}
