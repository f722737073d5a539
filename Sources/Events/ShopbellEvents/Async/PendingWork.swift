import Synchronization

/// Counts work that is under way, and lets tasks wait until there is none.
///
/// Whoever hands work on begins the next piece before ending their own, so the count never
/// touches zero in between.
final class PendingWork: Sendable {
  /// The work of all centers that is running or needs only a thread in order to run. A clock waits
  /// for this, because it cannot know whose handlers are about to sleep on it.
  static let runnable: PendingWork = PendingWork()

  private struct State {
    var count = 0
    var pausedCount = 0
    var waiters: [WakeUp] = []
  }

  private let state = Locked(State())
  private let queuedCount = Atomic(0)

  /// The work that is under way, and the calls that are queued behind it.
  var backlog: Int { state.withLock { $0.count } + queuedCount.load(ordering: .relaxed) }

  func countQueued(_ change: Int) { queuedCount.add(change, ordering: .relaxed) }

  /// Whether some work is waiting for a ``SteppedClock``.
  var hasPaused: Bool { state.withLock { $0.pausedCount > 0 } }

  func begin() { change { $0.count += 1 } }
  func end() { change { $0.count -= 1 } }

  /// Stops counting a piece of work that cannot go on until time passes.
  func pause() { change { $0.pausedCount += 1 } }
  func resume() { change { $0.pausedCount -= 1 } }

  /// Returns once all work has ended or is paused, or the task is cancelled.
  func waitUntilIdle() async {
    let wakeUp = WakeUp()
    change { $0.waiters.append(wakeUp) }
    await wakeUp.wait()
  }

  /// Lets runnable work go on until it waits for something.
  ///
  /// Handlers off the main actor are followed exactly. Nothing tells a library that the main actor
  /// or somebody else's task has work left, so each of those gets a number of turns instead.
  static func letRunnableWorkRun() async {
    for _ in 0..<turnsForUnseenWork where !Task.isCancelled {
      await runnable.waitUntilIdle()
      await Task.detached(priority: .background) { @MainActor in }.value
      await Task.yield()
    }
    await runnable.waitUntilIdle()
  }

  private static let turnsForUnseenWork = 20

  private func change(_ body: (inout State) -> Void) {
    let waiters: [WakeUp] = state.withLock { state in
      body(&state)
      return state.count == state.pausedCount ? exchange(&state.waiters, with: []) : []
    }
    for waiter in waiters { waiter.send() }
  }
}
