import ShopbellEvents
import Testing

/// Records what a center posts, from its making until it is freed or stopped.
///
/// ```swift
/// let recorder = EventRecorder(center)
/// library.favorite(7)
/// recorder.expect([Favorited(id: 7)])
/// let upload = try await recorder.next(Uploaded.self)
/// await recorder.expectNever(UploadFailed.self)
/// ```
///
/// It hears main-actor events too. Every check counts them, but only the main actor can read them.
public final class EventRecorder: Sendable {
  private let recording = EventRecording()
  private let token: EventToken
  private weak let center: EventCenter?

  /// Starts recording.
  public init(_ center: EventCenter) {
    self.center = center
    token = center.observe(family: Any.self) { [recording] in recording.append($0) }
  }

  /// Forgets the events so far.
  public func removeAll() { recording.removeAll() }

  /// Stops recording, and keeps the events so far.
  public func stop() { token.cancel() }

  // MARK: Reading

  /// The events so far, in order, but for main-actor events.
  public var events: [any Event] { recording.events(of: (any Event).self) }

  /// The events of one type so far, in order.
  public func events<Kind: Event>(of type: Kind.Type) -> [Kind] { recording.events(of: type) }

  /// The main-actor events of one type so far, in order.
  @MainActor @_disfavoredOverload
  public func events<Kind: MainActorEvent>(of type: Kind.Type) -> [Kind] {
    recording.events(of: type)
  }

  // MARK: Checking at once

  /// Records an issue unless exactly these events were posted, in this order.
  public func expect(
    _ expected: [any Event & Equatable], sourceLocation: SourceLocation = #_sourceLocation
  ) {
    compare(with: expected, at: sourceLocation) { $0.isEqual(to: $1) }
  }

  /// Records an issue unless exactly these events, of either kind, were posted in this order.
  @MainActor @_disfavoredOverload
  public func expect(_ expected: [any Equatable], sourceLocation: SourceLocation = #_sourceLocation)
  {
    compare(with: expected, at: sourceLocation) { $0.isEqual(to: $1) }
  }

  /// Records an issue unless events of exactly these types were posted, in this order.
  public func expect(types: [any Event.Type], sourceLocation: SourceLocation = #_sourceLocation) {
    compare(with: types, at: sourceLocation) { $0 == type(of: $1) }
  }

  /// Records an issue unless events of exactly these types, of either kind, were posted in this order.
  @_disfavoredOverload
  public func expect(types: [Any.Type], sourceLocation: SourceLocation = #_sourceLocation) {
    compare(with: types, at: sourceLocation) { $0 == type(of: $1) }
  }

  // MARK: Waiting

  /// Waits until as many events were posted as are expected, or for `timeout` of real time, and then
  /// records an issue unless they are exactly these, in this order.
  public nonisolated(nonsending) func expect(
    eventually expected: [any Event & Equatable], timeout: Duration = .seconds(10),
    sourceLocation: SourceLocation = #_sourceLocation
  ) async {
    await recording.wait(atMost: timeout) { recording.count >= expected.count }
    expect(expected, sourceLocation: sourceLocation)
  }

  /// The same, for events of either kind.
  @MainActor @_disfavoredOverload
  public func expect(
    eventually expected: [any Equatable], timeout: Duration = .seconds(10),
    sourceLocation: SourceLocation = #_sourceLocation
  ) async {
    await recording.wait(atMost: timeout) { recording.count >= expected.count }
    expect(expected, sourceLocation: sourceLocation)
  }

  /// Returns the first event of a type that `predicate` accepts, whether it was posted already or is
  /// still to come. Each call goes on after the last event of that type that one returned.
  ///
  /// After `timeout` of real time it records an issue and throws, as `#require` does.
  @discardableResult
  public nonisolated(nonsending) func next<Kind: Event>(
    _ type: Kind.Type, timeout: Duration = .seconds(10),
    sourceLocation: SourceLocation = #_sourceLocation,
    where predicate: (Kind) -> Bool = { _ in true }
  ) async throws -> Kind {
    try await requireNext(within: timeout, at: sourceLocation, where: predicate)
  }

  /// The same, for a main-actor event.
  @MainActor @discardableResult @_disfavoredOverload
  public func next<Kind: MainActorEvent>(
    _ type: Kind.Type, timeout: Duration = .seconds(10),
    sourceLocation: SourceLocation = #_sourceLocation,
    where predicate: (Kind) -> Bool = { _ in true }
  ) async throws -> Kind {
    try await requireNext(within: timeout, at: sourceLocation, where: predicate)
  }

  /// Lets the center settle, and then records an issue if an event of this type or family was posted.
  public func expectNever<Kind>(
    _ type: Kind.Type, sourceLocation: SourceLocation = #_sourceLocation
  ) async {
    await center?.settle()
    guard !recording.events(of: type).isEmpty else { return }
    Issue.record("Expected no \(type), but found one. \(recording)", sourceLocation: sourceLocation)
  }

  private nonisolated(nonsending) func requireNext<Kind>(
    within timeout: Duration, at location: SourceLocation, where predicate: (Kind) -> Bool
  ) async throws -> Kind {
    var event: Kind?
    await recording.wait(atMost: timeout) {
      event = recording.takeNext(where: predicate)
      return event != nil
    }
    if let event { return event }
    try Task.checkCancellation()
    return try #require(
      event, "No matching \(Kind.self) came within \(timeout). \(recording)",
      sourceLocation: location)
  }

  private func compare<Expected>(
    with expected: [Expected], at location: SourceLocation, matches: (Expected, Any) -> Bool
  ) {
    let posted = recording.items
    let place = zip(expected, posted.map(\.event)).prefix(while: matches).count
    guard place < max(expected.count, posted.count) else { return }
    let wanted = place < expected.count ? "\(expected[place])" : "no more events"
    let found = place < posted.count ? "\(posted[place])" : "nothing"
    Issue.record(
      "Event \(place + 1): expected \(wanted), but found \(found). \(recording)",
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
