/// Lets tasks on the event loop wait, for a limited time, until something happens.
@EventLoop
final class Signal {
  private var waiters: [Int: CheckedContinuation<Void, Never>] = [:]
  private var lastWaiter = 0

  func fire() {
    for waiter in exchange(&waiters, with: [:]).values { waiter.resume() }
  }

  /// Returns once `condition` holds, which is tested at each `fire()`, or `limit` has passed, or
  /// the task is cancelled.
  func wait(atMost limit: Duration, until condition: () -> Bool) async {
    let deadline = ContinuousClock.now + limit
    while !condition(), ContinuousClock.now < deadline, !Task.isCancelled {
      lastWaiter += 1
      let id = lastWaiter
      let alarm = Task {
        try? await Task.sleep(until: deadline)
        waiters.removeValue(forKey: id)?.resume()
      }
      await withTaskCancellationHandler {
        await withCheckedContinuation { waiters[id] = $0 }
      } onCancel: {
        alarm.cancel()
      }
      alarm.cancel()
    }
  }
}
