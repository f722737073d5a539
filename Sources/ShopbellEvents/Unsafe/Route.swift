/// The observers that one kind of post reaches, in the order in which it reaches them.
///
/// Invariants: a route never changes, and holds one reference to each of its observers. They are
/// stored unmanaged so that a walk over them touches no reference count. It holds none to their
/// handlers, and follows one only after `Observer.enter(_:)` has said that it is still there.
final class Route: @unchecked Sendable {
  private struct Stop {
    let observer: Unmanaged<Observer>
    /// A copy of the observer's own pointer, so that the processor can fetch both at once.
    let plainHandler: UnsafeMutableRawPointer?
  }

  private let stops: UnsafeMutableBufferPointer<Stop>

  /// Call this only under the registry's lock.
  init(_ observers: [Observer]) {
    stops = .allocate(capacity: observers.count)
    for (index, observer) in observers.enumerated() {
      let plain = observer.kind == .plain ? observer.lockedHandler() : nil
      stops.initializeElement(
        at: index,
        to: Stop(
          observer: .passRetained(observer),
          plainHandler: plain.map { Unmanaged.passUnretained($0).toOpaque() }))
    }
  }

  deinit {
    for stop in stops { stop.observer.release() }
    stops.deallocate()
  }

  var observers: [Observer] { stops.map { $0.observer.takeUnretainedValue() } }

  /// Calls the plain handlers with an event of the route's type, and passes each other observer to
  /// `otherwise` in its turn.
  @inline(__always)
  func call<E>(with event: E, hazards: borrowing Hazards, otherwise: (Observer) -> Void) {
    for stop in stops {
      stop.observer._withUnsafeGuaranteedRef { observer in
        guard let handler = stop.plainHandler else { return otherwise(observer) }
        guard observer.enter(hazards) != nil else { return }
        Unmanaged<PlainHandler<E>>.fromOpaque(handler)._withUnsafeGuaranteedRef { $0.body(event) }
      }
    }
  }
}
