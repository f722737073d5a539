/// The observers that one kind of post reaches, in the order in which it reaches them.
///
/// A walk over plain or owned observers finds their closures in this one buffer. After each
/// announcement, a cache miss on an observer or its handler would double the cost of the call.
///
/// Invariants: a route never changes, and holds one reference to each of its observers. It holds
/// none to their closures, and calls one only after announcing its observer and then finding that
/// the observer is not cancelled. That is so for all of them while the registry is still at the
/// revision at which the route was looked up.
final class Route: @unchecked Sendable {
  private struct Stop {
    /// First, so that the address of a stop is that of its closure. Not set if there is more to do
    /// than call it.
    var closure: ClosureBits?
    /// The observer's address, plus one unless `closure` is plain. A flag of its own would make
    /// stops a third larger, and long routes slower.
    private let taggedObserver: UnsafeRawPointer

    init(retaining observer: Observer) {
      closure = observer.isCatchingUp ? nil : observer.lockedHandler()?.directClosure
      let tag = closure != nil && observer.kind == .plain ? 0 : 1
      taggedObserver = UnsafeRawPointer(Unmanaged.passRetained(observer).toOpaque() + tag)
    }

    var isPlain: Bool { Int(bitPattern: taggedObserver) & 1 == 0 }
    var observer: Unmanaged<Observer> { .fromOpaque(isPlain ? taggedObserver : taggedObserver - 1) }
  }

  private let stops: UnsafeMutableBufferPointer<Stop>

  /// Call this only under the registry's lock.
  init(_ observers: [Observer]) {
    stops = .allocate(capacity: observers.count)
    _ = stops.initialize(fromContentsOf: observers.lazy.map(Stop.init(retaining:)))
  }

  deinit {
    for stop in stops { stop.observer.release() }
    stops.deallocate()
  }

  var observers: [Observer] { stops.map { $0.observer.takeUnretainedValue() } }

  /// Calls the handlers that need only calling with an event of the route's type, and passes each
  /// other observer to `otherwise` in its turn.
  @inline(__always)
  func call<E>(
    with event: E, from sender: AnyObject?, in registry: Registry, asOf revision: UInt64,
    hazards: borrowing Hazards, otherwise: (Observer) -> Void
  ) {
    guard let first = stops.baseAddress else { return }
    for stop in first..<first + stops.count {
      let closure = UnsafeRawPointer(stop)
      if _fastPath(stop.pointee.isPlain) {
        stop.pointee.observer._withUnsafeGuaranteedRef { observer in
          hazards.announce(observer)
          guard registry.revision == revision || !observer.isCancelled else { return }
          closure.assumingMemoryBound(to: Closure<E>.self).pointee.call(with: event)
        }
      } else {
        stop.pointee.observer._withUnsafeGuaranteedRef { observer in
          guard stop.pointee.closure != nil else { return otherwise(observer) }
          hazards.announce(observer)
          guard registry.revision == revision || !observer.isCancelled else { return }
          let isAlive = closure.assumingMemoryBound(to: ManagedClosure<E>.self).pointee(
            event, sender)
          if !isAlive { registry.remove(observer) }
        }
      }
    }
  }
}
