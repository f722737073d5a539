/// The one timer of a step, on any clock.
final class Alarm<C: Clock>: Sendable {
  private struct State {
    var isCancelled = false
    var stop: (@Sendable () -> Void)?
  }

  let clock: C
  private let state = Locked(State())

  /// The alarm is cancelled along with `connection`.
  init(on clock: C, for connection: Connection) {
    self.clock = clock
    connection.onCancel { [weak self] in self?.cancel() }
  }

  /// Calls `ring` at `deadline`, or at once if that has passed. Set it again only once it has rung.
  func set(for deadline: C.Instant, ring: @escaping @Sendable () -> Void) {
    guard let stop = start(until: deadline, ring: ring) else { return ring() }
    let isCancelled = state.withLock { state in
      state.stop = stop
      return state.isCancelled
    }
    if isCancelled { stop() }
  }

  private func cancel() {
    let stop = state.withLock { state in
      state.isCancelled = true
      return state.stop.take()
    }
    stop?()
  }

  /// Returns how to stop the timer, or `nil` if none is needed.
  private func start(
    until deadline: C.Instant, ring: @escaping @Sendable () -> Void
  ) -> (@Sendable () -> Void)? {
    // With no task in between, a test's clock knows exactly when the timer is set and has rung.
    if let clock = clock as? SteppedClock, let deadline = deadline as? SteppedClock.Instant {
      guard let id = clock.setTimer(at: deadline, fire: ring) else { return nil }
      return { clock.cancelTimer(id) }
    }
    // Detached, because the timer serves later values too, and must not carry this one's context.
    let timer = Task.detached { [clock] in
      try await clock.sleep(until: deadline, tolerance: nil)
      ring()
    }
    return { timer.cancel() }
  }
}
