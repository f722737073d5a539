/// Wakes one task, whether it is sent before or after the task begins to wait.
final class WakeUp: Sendable {
  private struct State {
    var isSent = false
    var waiter: UnsafeContinuation<Void, Never>?
  }

  private let state = Locked(State())

  func send() {
    let waiter = state.withLock { state in
      state.isSent = true
      return state.waiter.take()
    }
    waiter?.resume()
  }

  /// Returns once it is sent. Cancelling the task sends it.
  func wait() async {
    await withTaskCancellationHandler(operation: waitIgnoringCancellation, onCancel: send)
  }

  func waitIgnoringCancellation() async {
    await withUnsafeContinuation { continuation in
      let isSent = state.withLock { state in
        if !state.isSent { state.waiter = continuation }
        return state.isSent
      }
      if isSent { continuation.resume() }
    }
  }
}
