/// The observers that one kind of post reaches, in the order in which it reaches them.
///
/// A walk over plain observers reads this one buffer and nothing else. After the fence of each
/// announcement, a cache miss on an observer or its handler would double the cost of the call.
///
/// Invariants: a route never changes, and holds one reference to each of its observers. It holds
/// none to their closures, and calls one only after announcing its observer and then finding that
/// the observer is not cancelled. That is so for all of them while the registry is still at the
/// revision at which the route was looked up.
final class Route: @unchecked Sendable {
  private struct Stop {
    /// First, so that the address of a stop is that of its closure. Not set for a managed handler.
    var closure: ClosureBits?
    let observer: Unmanaged<Observer>
  }

  private let stops: UnsafeMutableBufferPointer<Stop>

  /// Call this only under the registry's lock.
  init(_ observers: [Observer]) {
    stops = .allocate(capacity: observers.count)
    _ = stops.initialize(
      fromContentsOf: observers.map {
        Stop(closure: $0.lockedHandler()?.plainClosure, observer: .passRetained($0))
      })
  }

  deinit {
    for stop in stops { stop.observer.release() }
    stops.deallocate()
  }

  var observers: [Observer] { stops.map { $0.observer.takeUnretainedValue() } }

  /// Calls the plain handlers with an event of the route's type, and passes each other observer to
  /// `otherwise` in its turn.
  @inline(__always)
  func call<E>(
    with event: E, in registry: Registry, asOf revision: UInt64, hazards: borrowing Hazards,
    otherwise: (Observer) -> Void
  ) {
    guard let first = stops.baseAddress else { return }
    for stop in first..<first + stops.count {
      stop.pointee.observer._withUnsafeGuaranteedRef { observer in
        guard stop.pointee.closure != nil else { return otherwise(observer) }
        hazards.announce(observer)
        guard registry.revision == revision || !observer.isCancelled else { return }
        UnsafeRawPointer(stop).assumingMemoryBound(to: Closure<E>.self).pointee.call(with: event)
      }
    }
  }
}
