/// The observers that one kind of post reaches, in the order in which it reaches them.
///
/// Invariant: a route never changes, and holds one reference to each of its observers. They are
/// stored unmanaged so that a walk over them touches no reference count.
final class Route: @unchecked Sendable {
  private let observers: UnsafeMutableBufferPointer<Unmanaged<Observer>>

  init(_ ordered: [Observer]) {
    observers = .allocate(capacity: ordered.count)
    _ = observers.initialize(fromContentsOf: ordered.lazy.map(Unmanaged.passRetained))
  }

  deinit {
    for observer in observers { observer.release() }
    observers.deallocate()
  }

  @inline(__always)
  func forEach(_ body: (Observer) -> Void) {
    for observer in observers { observer._withUnsafeGuaranteedRef(body) }
    withExtendedLifetime(self) {}
  }
}
