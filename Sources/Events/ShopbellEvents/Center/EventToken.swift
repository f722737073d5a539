/// Keeps an observation alive, and ends it.
///
/// Dropping the token ends the observation, unless the observation has an owner.
///
/// ```swift
/// let token = center.observe(Favorited.self) { event in print(event.id) }
/// token.cancel()
/// ```
///
/// Nothing tells a center that an owner or a sender has been freed. It removes the observer, and
/// releases what the handler captured, at the next event for a freed owner or once the number of
/// observers has doubled. Until then the freed object's storage stays allocated, though nothing that
/// it referred to does.
public final class EventToken: Sendable {
  private enum Observation {
    case observer(Observer)
    case connection(Connection)
    /// One that goes on when the token is dropped.
    case ownedConnection(Connection)
  }

  private let observation: Observation

  init(_ observer: Observer) { observation = .observer(observer) }

  init(_ connection: Connection, outlivesToken: Bool) {
    observation = outlivesToken ? .ownedConnection(connection) : .connection(connection)
  }

  deinit {
    switch observation {
    case .observer(let observer): if !observer.outlivesToken { cancel() }
    case .connection: cancel()
    case .ownedConnection: break
    }
  }

  var observer: Observer? {
    if case .observer(let observer) = observation { observer } else { nil }
  }

  var isCancelled: Bool {
    switch observation {
    case .observer(let observer): observer.isCancelled
    case .connection(let connection), .ownedConnection(let connection): connection.isCancelled
    }
  }

  /// Ends the observation, without waiting for anything.
  ///
  /// A delivery under way on this thread skips the observer. Another thread may still be in the
  /// handler, or about to enter it. What the handler captured is released once none is.
  public func cancel() {
    switch observation {
    case .observer(let observer): if !observer.isCancelled { observer.registry.remove(observer) }
    case .connection(let connection), .ownedConnection(let connection): connection.cancel()
    }
  }

  /// Ends the observation, and returns once no call of its handler is running or will start.
  ///
  /// It waits for this observer's handler only, so do not hold a lock that the handler takes.
  /// Inside any handler it acts as ``cancel()``, so that handlers cannot deadlock each other.
  /// It cancels the calls of an async handler, and does not wait for them.
  public func cancelAndWait() {
    let isInHandler =
      Connection.isInHandler || Frame.outermostBusy { $0.hazards.isInHandler } != nil
    switch observation {
    case .observer(let observer):
      observer.registry.remove(observer)
      if !isInHandler { Hazards.waitUntilUnused(observer) }
    case .connection(let connection), .ownedConnection(let connection):
      connection.cancel()
      if !isInHandler { connection.waitUntilUnused() }
    }
  }
}
