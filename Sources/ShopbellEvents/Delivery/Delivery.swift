/// One event on its way to its observers.
struct Delivery {
  let center: EventCenter
  let frame: Frame
  let sender: AnyObject?
  var traced: TracedMessage?
  /// Whether the event has already made its hop to the observer's actor.
  var isOnActor: Bool = false

  /// Gives the event to one observer, unless it has been cancelled.
  @inline(__always)
  func give<E>(_ event: E, to observer: Observer) {
    if observer.kind == .plain {
      observer.withHandler(as: PlainHandler<E>.self, hazards: frame.hazards) { handler in
        traced?.recordCall(of: observer, named: nil, in: frame)
        handler.body(event)
      }
    } else {
      giveManaged(event, to: observer)
    }
  }

  @inline(never)
  private func giveManaged<E>(_ event: E, to observer: Observer) {
    if observer.kind == .managed {
      observer.withHandler(as: ManagedHandler<E>.self, hazards: frame.hazards) {
        $0.receive(event, as: observer, in: self)
      }
    } else if let event = event as? any Event {
      observer.withHandler(as: ManagedHandler<any Event>.self, hazards: frame.hazards) {
        $0.receive(event, as: observer, in: self)
      }
    }
  }

  /// Gives the event to one observer later, on an actor.
  func forward<E>(_ event: E, to observer: Observer, on actor: any Actor) {
    // Only observers of `Event`s can name an actor, and an `Event` is `Sendable`.
    guard let event = event as? any Event else { return }
    traced?.markHeard()
    center.mailboxes.send(to: actor) { [center, traced] in
      center.deliver(event, onlyTo: observer, traced: traced, isOnActor: true)
    }
  }
}
