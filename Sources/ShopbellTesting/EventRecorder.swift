import ShopbellEvents
import Synchronization
import Testing

/// Records what a center posts, from its making until it is freed or stopped.
///
/// ```swift
/// let recorder = EventRecorder(center)
/// library.favorite(7)
/// recorder.expect([Favorited(id: 7)])
/// ```
public final class EventRecorder: Sendable {
  private let recorded = Mutex<[any Event]>([])
  private let token = Mutex<EventToken?>(nil)

  /// Starts recording.
  public init(_ center: EventCenter) {
    let observation = center.observeAll { [weak self] event in
      self?.recorded.withLock { $0.append(event) }
    }
    token.withLock { $0 = observation }
  }

  /// The events so far, in order.
  public var events: [any Event] { recorded.withLock { $0 } }

  /// The events of one type so far, in order.
  public func events<Kind: Event>(of type: Kind.Type) -> [Kind] {
    events.compactMap { $0 as? Kind }
  }

  /// Forgets the events so far.
  public func removeAll() { _ = recorded.withLock { exchange(&$0, with: []) } }

  /// Stops recording, and keeps the events so far.
  public func stop() { token.withLock { $0.take() }?.cancel() }

  /// Records an issue unless exactly these events were posted, in this order.
  public func expect(
    _ expected: [any Event & Equatable], sourceLocation: SourceLocation = #_sourceLocation
  ) {
    compare(with: expected, at: sourceLocation) { $0.isEqual(to: $1) }
  }

  /// Records an issue unless events of exactly these types were posted, in this order.
  public func expect(types: [any Event.Type], sourceLocation: SourceLocation = #_sourceLocation) {
    compare(with: types, at: sourceLocation) { $0 == type(of: $1) }
  }

  private func compare<Expected>(
    with expected: [Expected], at location: SourceLocation, matches: (Expected, any Event) -> Bool
  ) {
    let posted = events
    let place = zip(expected, posted).prefix(while: matches).count
    guard place < max(expected.count, posted.count) else { return }
    let wanted = place < expected.count ? "\(expected[place])" : "no more events"
    let found = place < posted.count ? "\(posted[place])" : "nothing"
    let list = posted.map { "\n  \($0)" }.joined()
    Issue.record(
      "Event \(place + 1): expected \(wanted), but found \(found). Posted:\(list.isEmpty ? " nothing" : list)",
      sourceLocation: location)
  }
}

extension Equatable {
  fileprivate func isEqual(to other: Any) -> Bool { self == other as? Self }
}

extension EventCenter {
  /// Records an issue that lists each observer still registered, and where it was added.
  /// Stop an ``EventRecorder`` first, because it is one.
  public func expectNoObservers(sourceLocation: SourceLocation = #_sourceLocation) {
    let left = observers.map { "\n  \($0)" }
    guard !left.isEmpty else { return }
    Issue.record("Observers are left:\(left.joined())", sourceLocation: sourceLocation)
  }
}
