import Dispatch
import ShopbellEvents

/// One call of an async handler, which a thread can wait for.
struct HandlerCall: Sendable {
  private let task: Task<Void, Never>
  private let outcome = Locked<(any Error)?>(nil)
  private let isDone = DispatchSemaphore(value: 0)

  init(_ body: @escaping @Sendable () async throws -> Void) {
    task = Task.detached { [outcome, isDone] in
      do { try await body() } catch { outcome.exchange(error) }
      isDone.signal()
    }
  }

  /// What the handler threw, once it has ended.
  var error: (any Error)? { outcome.withLock { $0 } }

  /// Whether the handler ended in time.
  func wait(for time: Duration) -> Bool { isDone.wait(for: time) }

  func cancel() { task.cancel() }
}
