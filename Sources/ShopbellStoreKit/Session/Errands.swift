import Synchronization

/// The app's work that is under way: requests to the store, and detached tasks yet to listen.
final class Errands: Sendable {
  struct Errand: Sendable {
    /// The errand of a detached task.
    @TaskLocal static var current: Errand?

    fileprivate let owner: Errands
    fileprivate let id: Int

    func end() {
      owner.state.withLock { state in
        if state.running.remove(id) != nil { state.callCount += 1 }
      }
    }
  }

  private struct State {
    var running: Set<Int> = []
    var callCount = 0
  }

  private let state = Mutex(State())

  var isIdle: Bool { state.withLock { $0.running.isEmpty } }
  /// Rises with each sign of life from the app.
  var callCount: Int { state.withLock { $0.callCount } }

  func noteCall() { state.withLock { $0.callCount += 1 } }

  func begin() -> Errand {
    state.withLock { state in
      state.callCount += 1
      state.running.insert(state.callCount)
      return Errand(owner: self, id: state.callCount)
    }
  }

  func abandonAll() { state.withLock { $0.running = [] } }
}
