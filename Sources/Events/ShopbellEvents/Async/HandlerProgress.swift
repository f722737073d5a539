/// Tells a center's pending work when one call of an async handler sleeps on a ``SteppedClock``,
/// so that ``EventCenter/settle()`` does not wait for it.
final class HandlerProgress: Sendable {
  /// That of the handler that this task runs, or was started by.
  @TaskLocal static var current: HandlerProgress?

  private struct State {
    var sleeperCount = 0
    var isFinished = false

    var isPaused: Bool { sleeperCount > 0 && !isFinished }
  }

  private let pending: PendingWork
  private let state = Locked(State())

  init(in pending: PendingWork) { self.pending = pending }

  func isRunning(in work: PendingWork) -> Bool {
    pending === work && !state.withLock { $0.isFinished }
  }

  func fallAsleep() { change { $0.sleeperCount += 1 } }
  func wake() { change { $0.sleeperCount -= 1 } }

  /// A task that the handler started may sleep on, and is no longer the handler's work.
  func finish() { change { $0.isFinished = true } }

  private func change(_ body: (inout State) -> Void) {
    state.withLock { state in
      let wasPaused = state.isPaused
      body(&state)
      if state.isPaused, !wasPaused { pending.pause() }
      if wasPaused, !state.isPaused { pending.resume() }
    }
  }
}
