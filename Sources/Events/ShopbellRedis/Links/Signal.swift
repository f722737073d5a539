/// A value that a thread sends once, and one task waits for.
struct Signal<Value: Sendable>: Sendable {
  private let channel = AsyncStream<Value>.makeStream()

  func send(_ value: Value) { channel.continuation.yield(value) }

  /// The value, or `nil` if the task is cancelled first.
  func wait() async -> Value? { await channel.stream.first { _ in true } }

  /// The value, or `nil` if the task is cancelled or the time is up first.
  func wait(until deadline: ContinuousClock.Instant) async -> Value? {
    let timer = Task.detached {
      try await Task.sleep(until: deadline)
      channel.continuation.finish()
    }
    defer { timer.cancel() }
    return await wait()
  }
}
