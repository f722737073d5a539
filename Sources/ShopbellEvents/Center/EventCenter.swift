/// Delivers events to the observers of their type.
public final class EventCenter: Sendable {
  private final class Observer: Sendable {
    let call: @Sendable (any Event, AnyObject?) -> Void
    let isCancelled = Locked(false)
    init(_ call: @escaping @Sendable (any Event, AnyObject?) -> Void) { self.call = call }
  }

  private struct Weak<Object: AnyObject>: @unchecked Sendable {
    weak var object: Object?
  }

  /// The center that the whole process shares.
  public static let `default`: EventCenter = EventCenter()

  private let observers = Locked<[Observer]>([])

  /// Creates an independent center.
  public init() {}

  /// Calls `handler` with each event of a type until the token is dropped or cancelled.
  public func observe<E: Event>(
    _ type: E.Type, from sender: AnyObject? = nil, handler: @escaping @Sendable (E) -> Void
  ) -> EventToken {
    add(from: sender, endsWhenDropped: true, handler)
  }

  /// Calls `handler` with each event of a type until the owner is freed or the token is cancelled.
  @discardableResult
  public func observe<E: Event, Owner: AnyObject & Sendable>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner,
    handler: @escaping @Sendable (Owner, E) -> Void
  ) -> EventToken {
    add(from: sender, endsWhenDropped: false) { [weak owner] (event: E) in
      if let owner { handler(owner, event) }
    }
  }

  /// Delivers an event to its observers.
  public func post<E: Event>(_ event: E, from sender: AnyObject? = nil) {
    for observer in observers.withLock({ $0 }) where !observer.isCancelled.withLock({ $0 }) {
      observer.call(event, sender)
    }
  }

  /// The events of a type that are posted from now on.
  public func stream<E: Event>(of type: E.Type) -> AsyncStream<E> {
    let (stream, continuation) = AsyncStream<E>.makeStream()
    let token = observe(type) { continuation.yield($0) }
    continuation.onTermination = { _ in token.cancel() }
    return stream
  }

  private func add<E: Event>(
    from sender: AnyObject?, endsWhenDropped: Bool, _ handler: @escaping @Sendable (E) -> Void
  ) -> EventToken {
    let wanted = sender.map { Weak(object: $0) }
    let observer = Observer { event, sender in
      if let wanted, sender == nil || wanted.object !== sender { return }
      if let event = event as? E { handler(event) }
    }
    observers.withLock { $0.append(observer) }
    return EventToken(endsWhenDropped: endsWhenDropped) { [weak self] in
      observer.isCancelled.withLock { $0 = true }
      self?.observers.withLock { $0.removeAll { $0 === observer } }
    }
  }
}
