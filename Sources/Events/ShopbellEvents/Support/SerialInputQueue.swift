import Synchronization

/// Has inputs handled one at a time and in order, with no lock held and no thread waiting.
///
/// An input that comes while another is being handled, from another thread or from the handler
/// itself, is queued. The thread that is already there handles it next.
@usableFromInline
final class SerialInputQueue<Input>: @unchecked Sendable {
  /// The inputs that are queued, and the one that is being handled.
  @usableFromInline let count: Atomic<Int> = Atomic(0)
  private let waiting = Locked(Queue<(input: Input, cause: TraceCause?)>())

  @usableFromInline
  init() {}

  /// Returns whether it is the caller's turn, which it must then take with `handle`. If not, the
  /// input has been queued.
  @inlinable @inline(__always)
  func admit(_ input: Input) -> Bool {
    count.compareExchange(expected: 0, desired: 1, ordering: .acquiring).exchanged
      || admitOrQueue(input)
  }

  /// Handles the input that was admitted, and then all that are queued meanwhile.
  @inlinable @inline(__always)
  func handle(_ input: Input, with body: (Input) -> Void) {
    body(input)
    while count.wrappingSubtract(1, ordering: .acquiringAndReleasing).newValue > 0 {
      handleNext(with: body)
    }
  }

  @usableFromInline
  func admitOrQueue(_ input: Input) -> Bool {
    let cause = TraceCause.current
    // Counting under the lock keeps the count and the queue in the same order.
    return waiting.withLock { waiting in
      if count.add(1, ordering: .acquiringAndReleasing).oldValue == 0 { return true }
      waiting.append((input, cause))
      return false
    }
  }

  @usableFromInline
  func handleNext(with body: (Input) -> Void) {
    guard let next = waiting.withLock({ $0.popFirst() }) else { return }
    TraceCause.with(next.cause) { body(next.input) }
  }
}
