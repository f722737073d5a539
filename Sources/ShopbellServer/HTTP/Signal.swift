/// Lets tasks on the event loop wait, for a limited time, until something happens.
@EventLoop
final class Signal {
  private var waiters: [Int: CheckedContinuation<Void, Never>] = [:]
  private var lastWaiter = 0

  func fire() {
    for waiter in exchange(&waiters, with: [:]).values { waiter.resume() }
  }

  /// Returns once `condition` holds, which is tested at each `fire()`, or once `limit` has passed.
  func wait(atMost limit: Duration, until condition: () -> Bool) async {
    let deadline = ContinuousClock.now + limit
    while !condition(), ContinuousClock.now < deadline {
      lastWaiter += 1
      let id = lastWaiter
      let alarm = Task {
        try await Task.sleep(until: deadline)
        waiters.removeValue(forKey: id)?.resume()
      }
      await withCheckedContinuation { waiters[id] = $0 }
      alarm.cancel()
    }
  }
}
