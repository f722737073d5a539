import Synchronization

/// The observers and sticky events of one center. Tokens hold this, so that they need not hold the
/// center.
///
/// Every change has the same shape: lock, change the table, move to a new revision, unlock, and
/// only then let go of what was removed.
final class Registry: Sendable {
  private struct State {
    var table = ObserverTable()
    var sticky = StickyEvents()
    var held = HeldPosts()
    var sweepThreshold = Registry.leastSweepThreshold

    var size: Int { table.count + sticky.entries.count }
  }

  private static let leastSweepThreshold = 32
  private static let heldPostsBeforePausing = 64
  private static let lastRevision = Atomic<UInt64>(0)

  private let state = Locked(State())
  private let currentRevision = Atomic(Registry.newRevision())

  /// Changes whenever a route may have. No two registries ever have the same one.
  var revision: UInt64 { currentRevision.load(ordering: .sequentiallyConsistent) }

  // MARK: Observers

  /// Registers a handler. The sticky event is the one that the observer has just missed, and
  /// until it has caught up with that, posts to it are held.
  func add(
    _ handler: Handler, to channel: Channel, priority: Int, site: CallSite,
    wantsSticky: Bool = true
  ) -> (observer: Observer, sticky: StickyEvents.Entry?) {
    let (observer, sticky, stale, isSweepDue) = state.withLock { state in
      let sticky = wantsSticky ? state.sticky.entries[channel] : nil
      let observer = Observer(
        handler, in: self, channel: channel, priority: priority, number: revise(), site: site,
        isCatchingUp: sticky != nil)
      state.table.insert(observer)
      return (
        observer, sticky, state.table.takeRoutes(through: channel),
        state.size >= state.sweepThreshold
      )
    }
    retire(stale)
    if isSweepDue { sweep() }
    return (observer, sticky)
  }

  /// Cancels an observer, and says whether this call was the one that did.
  @discardableResult
  func remove(_ observer: Observer) -> Bool {
    let removed: (handler: Handler, stale: [Route])? = state.withLock { state in
      // Whoever sees the observer cancelled must also see the new revision, so that goes first.
      if !observer.isCancelled { revise() }
      guard let handler = observer.takeHandler() else { return nil }
      state.table.noteCancellation(of: observer)
      return (handler, state.table.takeRoutes(through: observer.channel))
    }
    guard let removed else { return false }
    retire(removed.stale)
    Hazards.keep(removed.handler, whileInUse: observer)
    return true
  }

  /// Ends everything, which also breaks the cycles between this and its observers.
  func removeAll() {
    for observer in state.withLock({ $0.table.observers }) { remove(observer) }
    state.exchange(State())
  }

  /// The observers that are not cancelled, in no order.
  func registrations() -> [(observer: Observer, handler: Handler)] {
    state.withLock { state in
      state.table.observers.compactMap { observer in
        observer.lockedHandler().map { (observer, $0) }
      }
    }
  }

  func withLockedRoute<E, Result>(for event: E, to channel: Channel, _ body: (Route) -> Result)
    -> Result
  {
    state.withLock { body($0.table.route(for: event, to: channel)) }
  }

  // MARK: Sticky events

  /// Stores a sticky event and returns its route in one step, so that an observer that is being
  /// added gets the event exactly once.
  func store<E>(_ event: E, as entry: StickyEvents.Entry, for channel: Channel) -> Route {
    let (route, _, isSweepDue) = state.withLock { state in
      (
        state.table.route(for: event, to: channel), state.sticky.store(entry, for: channel),
        state.size >= state.sweepThreshold
      )
    }
    if isSweepDue { sweep() }
    return route
  }

  func withSticky<Result>(_ body: (inout StickyEvents) -> Result) -> Result {
    state.withLock { body(&$0.sticky) }
  }

  /// Holds a post for an observer that is catching up, and says whether it still was.
  func hold(for observer: Observer, _ post: @escaping HeldPosts.Post) -> Bool {
    let total = state.withLock { observer.isCatchingUp ? $0.held.append(post, for: observer) : 0 }
    // A flood would keep the observer from ever catching up. Waiting for it could deadlock.
    if total > Self.heldPostsBeforePausing { Platform.pause(milliseconds: 1) }
    return withExtendedLifetime(post) { total > 0 }
  }

  /// The posts that have been held for an observer. When there are none, it has caught up.
  func takeHeldPosts(of observer: Observer) -> [HeldPosts.Post]? {
    let (posts, stale): ([HeldPosts.Post]?, [Route]) = state.withLock { state in
      if let posts = state.held.take(for: observer) { return (posts, []) }
      observer.finishCatchingUp()
      revise()
      return (nil, state.table.takeRoutes(through: observer.channel))
    }
    retire(stale)
    return posts
  }

  // MARK: Upkeep

  /// Removes what freed owners and senders left behind. Nothing tells us when they go, so this runs
  /// each time the registry has doubled, which costs a constant time for each addition.
  private func sweep() {
    for (observer, handler) in registrations() where handler.isAbandoned { remove(observer) }
    let stale = withSticky { $0.entries }.filter { !$0.value.isCurrent(for: $0.key) }
    _ = withSticky { $0.remove(stale) }
    state.withLock { $0.sweepThreshold = max(Self.leastSweepThreshold, 2 * $0.size) }
  }

  private func retire(_ routes: [Route]) {
    for route in routes { Hazards.keep(route, whileInUse: route) }
  }

  @discardableResult
  private func revise() -> UInt64 {
    let revision = Self.newRevision()
    currentRevision.store(revision, ordering: .sequentiallyConsistent)
    return revision
  }

  private static func newRevision() -> UInt64 { lastRevision.add(1, ordering: .relaxed).newValue }
}
