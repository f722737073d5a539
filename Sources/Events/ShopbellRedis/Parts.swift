import ShopbellEvents

/// Something that a bridge runs: a shared stream, a group's member or the heartbeat.
protocol Part: Sendable {
  /// What it sends events with, if it sends any.
  var writer: Writer? { get }

  /// Starts its threads.
  func start()
  /// Takes on nothing new, and returns at once.
  func stop()
  /// Waits for what it had taken on.
  func finish(by deadline: ContinuousClock.Instant) async
}

extension Part {
  var writer: Writer? { nil }
}

/// The parts of one bridge, which end together.
final class Parts: Sendable {
  private struct State {
    var parts: [any Part] = []
    var closing: Task<Void, Never>?

    var isClosed: Bool { closing != nil }
  }

  private let state = Locked(State())

  func start(_ part: any Part) throws(RedisError) {
    let isClosed = state.withLock { state in
      if !state.isClosed {
        state.parts.append(part)
        part.start()
      }
      return state.isClosed
    }
    guard isClosed else { return }
    part.stop()
    throw .closed
  }

  func running() throws(RedisError) -> [any Part] {
    guard let parts = state.withLock({ $0.isClosed ? nil : $0.parts }) else { throw .closed }
    return parts
  }

  /// Stops every part, and returns the task that waits for them. It is a task of its own because
  /// the caller may be a `deinit`, or a handler that this very call cancels.
  func close(by deadline: ContinuousClock.Instant) -> Task<Void, Never> {
    let (parts, closing) = state.withLock { state in
      let parts = exchange(&state.parts, with: [])
      let closing =
        state.closing ?? Task.detached { for part in parts { await part.finish(by: deadline) } }
      state.closing = closing
      return (parts, closing)
    }
    for part in parts { part.stop() }
    return closing
  }
}
