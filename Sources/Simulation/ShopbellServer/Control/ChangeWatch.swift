import ShopbellEvents
import ShopbellSimulator
import Synchronization

/// Brings word to the event loop that the store has changed, whichever thread changed it.
@EventLoop
final class ChangeWatch {
  /// Fires after each change.
  let signal: Signal = Signal()
  var onChange: (@EventLoop () -> Void)?
  /// Grows with each change, so that a page can tell when to draw again.
  private(set) var revision: Int = 0

  private nonisolated let isPending = Atomic(false)
  private var observations: [EventToken] = []

  init(center: EventCenter) {
    observations = [
      center.observe(TimelineEntry.self, owner: self) { watch, _ in watch.notice() },
      center.observe(ClockMoved.self, owner: self) { watch, _ in watch.notice() },
      center.observe(WebhookAttempted.self, owner: self) { watch, _ in watch.notice() },
    ]
  }

  /// A burst of changes costs one visit to the loop.
  nonisolated func notice() {
    guard !isPending.exchange(true, ordering: .sequentiallyConsistent) else { return }
    Task { @EventLoop in
      isPending.store(false, ordering: .sequentiallyConsistent)
      revision += 1
      signal.fire()
      onChange?()
    }
  }
}
