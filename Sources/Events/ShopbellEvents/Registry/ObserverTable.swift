/// Who observes what, and the routes that follow from it. A plain value: `Registry` locks it.
struct ObserverTable {
  /// Cancelled observers stay until they are half of the list, so that a removal takes constant
  /// time on average.
  private struct List {
    var observers: [Observer] = []
    private var cancelledCount = 0

    /// Returns whether any observer is left.
    mutating func noteCancellation(of observer: Observer) -> Bool {
      if observers.last === observer {
        observers.removeLast()
      } else {
        cancelledCount += 1
      }
      if cancelledCount * 2 > observers.count {
        observers.removeAll { $0.isCancelled }
        cancelledCount = 0
      }
      return !observers.isEmpty
    }
  }

  private var lists: [Channel: List] = [:]
  /// By the channel for any sender, and then by their own. A post builds each when needed.
  private var routes: [Channel: [Channel: Route]] = [:]
  private(set) var count: Int = 0

  /// The live observers, in no order.
  var observers: [Observer] { lists.values.flatMap(\.observers).filter { !$0.isCancelled } }

  mutating func insert(_ observer: Observer) {
    lists[observer.channel, default: List()].observers.append(observer)
    count += 1
  }

  mutating func noteCancellation(of observer: Observer) {
    guard let index = lists.index(forKey: observer.channel) else { return }
    count -= 1
    if !lists.values[index].noteCancellation(of: observer) { lists.remove(at: index) }
  }

  /// The route of a post of `event` to `channel`.
  mutating func route<E>(for event: E, to channel: Channel) -> Route {
    if let route = routes[channel.fromAnySender]?[channel] { return route }
    // Senders that nobody singles out share one route, or each would leave one behind.
    if channel.sender != nil, lists[channel] == nil, lists[channel.forAllEvents] == nil {
      return route(for: event, to: channel.fromAnySender)
    }
    var observers = channel.audience.flatMap { lists[$0]?.observers ?? [] }
    observers.removeAll { $0.isCancelled || $0.lockedFamily()?.mayHear(eventsLike: event) == false }
    observers.sort { ($1.priority, $0.number) < ($0.priority, $1.number) }
    let route = Route(observers)
    routes[channel.fromAnySender, default: [:]][channel] = route
    return route
  }

  /// Removes and returns the routes that a change to the observers of `channel` makes wrong.
  mutating func takeRoutes(through channel: Channel) -> [Route] {
    if routes.isEmpty { return [] }
    if channel.isForAllEvents { return takeAllRoutes() }
    if channel.sender == nil {
      return routes.removeValue(forKey: channel).map { Array($0.values) } ?? []
    }
    return routes[channel.fromAnySender]?.removeValue(forKey: channel).map { [$0] } ?? []
  }

  mutating func takeAllRoutes() -> [Route] {
    defer { routes = [:] }
    return routes.values.flatMap(\.values)
  }
}
