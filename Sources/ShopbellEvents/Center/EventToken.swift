/// Keeps an observation alive, and ends it.
///
/// Dropping the token ends the observation, unless the observation has an owner.
public final class EventToken: Sendable {
  let observer: Observer

  init(_ observer: Observer) { self.observer = observer }

  deinit { if !observer.outlivesToken { cancel() } }

  var isCancelled: Bool { observer.isCancelled }

  /// Ends the observation, without waiting for anything.
  ///
  /// A delivery under way on this thread skips the observer. Another thread may still be in the
  /// handler, or about to enter it. What the handler captured is released once none is.
  public func cancel() {
    if !observer.isCancelled { observer.registry.remove(observer) }
  }

  /// Ends the observation, and returns once no call of its handler is running or will start.
  ///
  /// It waits for this observer's handler only, so do not hold a lock that the handler takes.
  /// Inside any handler it acts as ``cancel()``, so that handlers cannot deadlock each other.
  public func cancelAndWait() {
    observer.registry.remove(observer)
    if Frame.outermostBusy(where: { $0.hazards.isInHandler }) == nil {
      Hazards.waitUntilUnused(observer)
    }
  }
}
