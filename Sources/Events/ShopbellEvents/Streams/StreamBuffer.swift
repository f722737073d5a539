/// The events between the posting threads and one consumer.
///
/// The path of an event is inlinable from the handler to the iterator, so that it is compiled for
/// the caller's event type. Generic, it takes several times as long.
@usableFromInline
final class StreamBuffer<Element: Sendable>: Sendable {
  @usableFromInline
  struct State {
    @usableFromInline var elements = Queue<Element>()
    @usableFromInline var waiter: UnsafeContinuation<Void, Never>?
    @usableFromInline var isFinished = false
    @usableFromInline var droppedCount = 0
  }

  @usableFromInline let policy: EventBuffering
  @usableFromInline let state = Locked(State())

  init(_ policy: EventBuffering) { self.policy = policy }

  var droppedCount: Int { state.withLock { $0.droppedCount } }

  @inlinable
  func append(_ element: Element) {
    var dropped: Element?
    let waiter: UnsafeContinuation<Void, Never>? = state.withLock { state in
      if state.isFinished { return nil }
      if let limit = policy.limit, state.elements.count >= limit {
        state.droppedCount += 1
        guard policy.keepsNewest else { return nil }
        dropped = state.elements.popFirst()
      }
      state.elements.append(element)
      return state.waiter.take()
    }
    waiter?.resume()
    withExtendedLifetime(dropped) {}
  }

  @usableFromInline
  func finish() {
    let waiter = state.withLock { state in
      state.isFinished = true
      return state.waiter.take()
    }
    waiter?.resume()
  }

  /// Moves events to the consumer's empty `batch`, and says whether more may come.
  ///
  /// It moves them all, so that a consumer that is behind takes the lock once for many events. With
  /// a limit it moves one, since events in the batch could no longer be dropped.
  @inlinable
  func refill(_ batch: inout Queue<Element>) -> Bool {
    state.withLock { state in
      if policy.limit == nil {
        swap(&batch, &state.elements)
      } else if let first = state.elements.popFirst() {
        batch.append(first)
      }
      return !state.isFinished
    }
  }

  /// Returns once there is an event or the buffer is finished. Cancelling the task finishes it.
  @inlinable
  func wait(isolation: isolated (any Actor)?) async {
    await withTaskCancellationHandler {
      await withUnsafeContinuation { continuation in
        let isReady = state.withLock { state in
          if state.isFinished || !state.elements.isEmpty { return true }
          state.waiter = continuation
          return false
        }
        if isReady { continuation.resume() }
      }
    } onCancel: {
      finish()
    }
  }
}

/// The posting side of a buffer. Only the observer's handler holds it, so the stream ends whenever
/// the observation does.
@usableFromInline
final class StreamInlet<Element: Sendable>: Sendable {
  @usableFromInline let buffer: StreamBuffer<Element>

  init(_ buffer: StreamBuffer<Element>) { self.buffer = buffer }

  deinit { buffer.finish() }

  @inlinable
  func send(_ element: Element) { buffer.append(element) }

  func finish() { buffer.finish() }
}
