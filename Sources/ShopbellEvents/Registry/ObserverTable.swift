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
  /// By topic and then by sender. Each is built by the first post that needs it.
  private var routes: [UInt: [ObjectIdentifier?: Route]] = [:]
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

  /// The route of a post to `channel`.
  mutating func route(for channel: Channel) -> Route {
    // Senders that nobody singles out share one route, or each would leave one behind.
    if channel.sender != nil, lists[channel] == nil, lists[channel.forAllEvents] == nil {
      return route(for: channel.fromAnySender)
    }
    if let route = routes[channel.topic]?[channel.sender] { return route }
    var observers = channel.audience.flatMap { lists[$0]?.observers ?? [] }
    if channel.sender != nil {
      observers += channel.fromAnySender.audience.flatMap { lists[$0]?.observers ?? [] }
    }
    observers.removeAll { $0.isCancelled }
    observers.sort { ($1.priority, $0.number) < ($0.priority, $1.number) }
    let route = Route(observers)
    routes[channel.topic, default: [:]][channel.sender] = route
    return route
  }

  /// Removes and returns the routes that a change to the observers of `channel` makes wrong.
  mutating func takeRoutes(through channel: Channel) -> [Route] {
    if routes.isEmpty { return [] }
    if channel.isForAllEvents { return takeAllRoutes() }
    if channel.sender == nil {
      return routes.removeValue(forKey: channel.topic).map { Array($0.values) } ?? []
    }
    return routes[channel.topic]?.removeValue(forKey: channel.sender).map { [$0] } ?? []
  }

  mutating func takeAllRoutes() -> [Route] {
    defer { routes = [:] }
    return routes.values.flatMap(\.values)
  }
}
