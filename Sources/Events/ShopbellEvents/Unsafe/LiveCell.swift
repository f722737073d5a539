/// The storage of a live value, and the delivery of its changes.
///
/// Invariants: `value` is written under both `updateLock` and the lock of `observers`, so either
/// is enough to read it, and a reader never waits for an update's closure. A delivery joins
/// `deliveries` under the lock of `observers`, so deliveries go in the order of the changes. `Value`
/// is `Sendable`, or else only the main actor reads, updates and observes.
@usableFromInline
final class LiveCell<Value>: @unchecked Sendable {
  @usableFromInline
  struct Delivery {
    @usableFromInline let value: Value
    @usableFromInline let observers: [ValueObserver<Value>]
    @usableFromInline let traced: TracedMessage?

    @inlinable
    init(_ value: Value, to observers: [ValueObserver<Value>], traced: TracedMessage?) {
      self.value = value
      self.observers = observers
      self.traced = traced
    }
  }

  @usableFromInline @exclusivity(unchecked) var value: Value
  @usableFromInline let updateLock: UpdateLock = UpdateLock()
  @usableFromInline let observers: Locked<ValueObservers<Value>> = Locked(ValueObservers())
  @usableFromInline let deliveries: SerialInputQueue<Delivery> = SerialInputQueue()
  @usableFromInline let tracking: ValueTracking = ValueTracking()
  @usableFromInline let center: CenterLink
  /// Where the value was made, which stands in for the place of an assignment.
  @usableFromInline let origin: (file: StaticString, line: UInt)
  private let name: String?

  init(_ value: Value, center: EventCenter, name: String?, file: StaticString, line: UInt) {
    self.value = value
    self.center = CenterLink(center)
    self.name = name
    origin = (file, line)
  }

  @inlinable
  func read() -> Value {
    tracking.noteRead()
    return observers.withLock { _ in value }
  }

  @inlinable
  func update<Result, Failure>(
    file: StaticString, line: UInt, _ body: (inout Value) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    let trace = center.trace
    updateLock.lock()
    let old = value
    var new = old
    let result: Result
    do {
      result = try body(&new)
    } catch {
      updateLock.unlock()
      throw error
    }
    let traced = trace.map { recordChange(to: new, in: $0, file: file, line: line) }
    let admitted: Delivery? = observers.withLock { observers in
      value = new
      let delivery = Delivery(new, to: observers.list, traced: traced)
      return deliveries.admit(delivery) ? delivery : nil
    }
    updateLock.unlock()
    tracking.noteChange()
    if let admitted { deliveries.handle(admitted) { deliver($0) } }
    // Its `deinit` is users' code, and must not run under a lock.
    withExtendedLifetime(old) {}
    return result
  }

  /// Sends the current value, and then each change until `connection` is cancelled.
  func connect(_ connection: Connection, _ send: @escaping (Value) -> Void) {
    let (id, delivery, isAdmitted, toSweep) = observers.withLock { observers in
      let observer = observers.add(connection, send)
      let delivery = Delivery(value, to: [observer], traced: nil)
      return (observer.id, delivery, deliveries.admit(delivery), observers.takeSweepIfDue())
    }
    let cell = WeakObject(self)
    connection.onCancel {
      _ = cell.withObject(as: LiveCell.self) { _ = $0.observers.withLock { $0.remove(id: id) } }
    }
    if isAdmitted { deliveries.handle(delivery, with: deliver) }
    for observer in toSweep { observer.connection.checkIsWanted() }
  }

  /// Lets go of the observers, because the value will never change again.
  func close() { _ = observers.withLock { $0.close() } }

  @inlinable
  func deliver(_ delivery: Delivery) {
    if let traced = delivery.traced { return deliver(delivery, recordingIn: traced) }
    for observer in delivery.observers where observer.connection.checkIsWanted() {
      observer.send(delivery.value)
    }
  }

  @usableFromInline
  func deliver(_ delivery: Delivery, recordingIn traced: TracedMessage) {
    for observer in delivery.observers where observer.connection.checkIsWanted() {
      let (name, site) = (observer.connection.name, observer.connection.site)
      traced.record(.received, receiver: name, at: site)
      let call = TracedMessage.Call(message: traced, receiver: name, site: site)
      TraceCause.with(TraceCause(call)) { observer.send(delivery.value) }
    }
  }

  @usableFromInline
  func recordChange(to value: Value, in trace: EventTrace, file: StaticString, line: UInt)
    -> TracedMessage
  {
    let traced = trace.message(
      name ?? "\(Value.self)", from: nil, at: CallSite(file, line), payload: value)
    traced.record(.changed)
    return traced
  }
}
