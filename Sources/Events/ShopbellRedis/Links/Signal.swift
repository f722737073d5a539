import Dispatch

/// A value that a thread sends once, and one task waits for.
struct Signal<Value: Sendable>: Sendable {
  private let channel = AsyncStream<Value>.makeStream()

  func send(_ value: Value) { channel.continuation.yield(value) }

  /// The value, or `nil` if the task is cancelled first.
  func wait() async -> Value? { await channel.stream.first { _ in true } }

  /// The value, or `nil` if the task is cancelled or the time is up first.
  func wait(until deadline: ContinuousClock.Instant) async -> Value? {
    // A task that is cancelled in `sleep` keeps its memory until the deadline, and each flush has one.
    let timer = DispatchSource.makeTimerSource()
    let timeLeft = max(deadline - .now, .zero)
    timer.setEventHandler { channel.continuation.finish() }
    timer.schedule(deadline: .now() + .milliseconds(timeLeft.milliseconds))
    timer.activate()
    defer { timer.cancel() }
    return await wait()
  }
}
