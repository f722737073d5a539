/// The last step of a delivery: gives an event to observers, in a frame that is ready for it.
///
/// Its values travel as separate arguments, because gathering them in a struct would retain each of
/// them once for every observer.
struct ObserverCaller {
  let center: EventCenter

  private var registry: Registry { center.registry }

  /// Gives an untraced event to every observer on its route.
  @inline(__always)
  func giveToAll<E>(_ event: E, on channel: Channel, from sender: AnyObject?, in frame: Frame) {
    frame.eventType = E.self
    frame.routes.withRoute(for: event, to: channel, in: center.registry, hazards: frame.hazards) {
      route, revision in
      route.call(
        with: event, from: sender, in: center.registry, asOf: revision, hazards: frame.hazards
      ) {
        give(event, to: $0, from: sender, in: frame, traced: nil)
      }
    }
    frame.hazards.clear()
  }

  /// Gives any event to every observer on its route.
  func giveToAll<E>(_ event: E, in envelope: Envelope, in frame: Frame) {
    guard envelope.isSticky || envelope.excluded != nil || envelope.traced != nil else {
      return giveToAll(event, on: envelope.channel, from: envelope.sender, in: frame)
    }
    frame.eventType = E.self
    envelope.traced?.record(.posted)
    for observer in route(for: event, envelope).observers where observer !== envelope.excluded {
      give(event, to: observer, from: envelope.sender, in: frame, traced: envelope.traced)
    }
    envelope.traced?.recordIfUnheard(isKept: envelope.isSticky)
    frame.hazards.clear()
  }

  /// Gives a new observer the sticky event that it missed, and then the posts that were held back
  /// so as not to overtake it.
  func catchUp(_ observer: Observer, with missed: StickyEvents.Entry?, in frame: Frame) {
    func give(_ event: some Event, _ entry: StickyEvents.Entry) {
      frame.eventType = entry.eventType
      call(
        observer, with: event, from: entry.sender?.object, in: frame,
        traced: center.trace.map(entry.traced(in:)), isOnActor: false)
    }
    if let missed { give(missed.event, missed) }
    while let held = registry.takeHeldPosts(of: observer) {
      for post in held { post(frame) }
    }
    frame.hazards.clear()
  }

  private func route<E>(for event: E, _ envelope: Envelope) -> Route {
    guard envelope.isSticky, let kept = event as? any Event else {
      return registry.withLockedRoute(for: event, to: envelope.channel) { $0 }
    }
    let entry = StickyEvents.Entry(
      event: kept, eventType: E.self, sender: envelope.sender.map(Sender.init), site: envelope.site,
      original: envelope.traced)
    return registry.store(event, as: entry, for: envelope.channel)
  }

  /// Gives an event to one observer, now or when it has caught up.
  @inline(never)
  private func give<E>(
    _ event: E, to observer: Observer, from sender: AnyObject?, in frame: Frame,
    traced: TracedMessage?
  ) {
    if observer.isCatchingUp, hold(event, observer, sender, frame, traced) { return }
    call(observer, with: event, from: sender, in: frame, traced: traced, isOnActor: false)
  }

  /// Leaves an event for the thread that the observer is catching up on, unless that has finished.
  @inline(never)
  private func hold<E>(
    _ event: E, _ observer: Observer, _ sender: AnyObject?, _ frame: Frame, _ traced: TracedMessage?
  ) -> Bool {
    let sender = sender.map(Sender.init)
    let isHeld = registry.hold(for: observer) {
      [object = sender?.object, causes = frame.notes.causes] frame in
      frame.notes.causes = causes
      frame.eventType = E.self
      call(observer, with: event, from: object, in: frame, traced: traced, isOnActor: false)
    }
    if isHeld { traced?.markHeard() }
    return isHeld
  }

  /// Calls one observer, unless it has been cancelled.
  func call<E>(
    _ observer: Observer, with event: E, from sender: AnyObject?, in frame: Frame,
    traced: TracedMessage?, isOnActor: Bool
  ) {
    switch observer.kind {
    case .plain:
      if let traced, !observer.isCancelled {
        traced.recordCall(of: observer, named: nil, in: frame)
      }
      observer.withHandler(as: PlainHandler<E>.self, hazards: frame.hazards) {
        $0.closure.call(with: event)
      }
    case .managed:
      giveManaged(event, observer, sender, frame, traced, isOnActor)
    case .family:
      giveToFamily(event, observer, sender, frame, traced)
    }
  }

  @inline(never)
  private func giveToFamily<E>(
    _ event: E, _ observer: Observer, _ sender: AnyObject?, _ frame: Frame,
    _ traced: TracedMessage?
  ) {
    observer.withHandler(as: FamilyHandler.self, hazards: frame.hazards) { handler in
      guard handler.hears(event) else { return }
      // The cast keeps the existential closed, which is how these handlers take it.
      giveManaged(event as Any, observer, sender, frame, traced, false)
    }
  }

  /// Checks the handler's conditions, and then calls it or sends the event on to its actor.
  @inline(__always)
  private func giveManaged<E>(
    _ event: E, _ observer: Observer, _ sender: AnyObject?, _ frame: Frame,
    _ traced: TracedMessage?, _ isOnActor: Bool
  ) {
    observer.withHandler(as: ManagedHandler<E>.self, hazards: frame.hazards) { handler in
      if !Sender.holdsAddress, handler.sender?.isFreed == true { return }
      if traced == nil, !handler.isOnce, handler.destination == .postingThread {
        // The closure looks for its own owner, and looking twice would double the cost.
        if !handler.body(event, sender) { registry.remove(observer) }
        return
      }
      let owner = handler.owner
      if handler.isOwned, owner == nil {
        traced?.record(.ownerFreed, by: observer, named: handler.name)
        registry.remove(observer)
      } else if handler.destination != .postingThread, !isOnActor {
        let actor = handler.destination == .owner ? owner as? any Actor : nil
        forward(event, to: observer, on: actor ?? MainActor.shared, traced: traced)
      } else if !handler.isOnce || registry.remove(observer) {
        traced?.recordCall(of: observer, named: handler.name, in: frame)
        withExtendedLifetime(owner) { _ = handler.body(event, sender) }
      }
    }
  }

  @inline(never)
  private func forward<E>(
    _ event: E, to observer: Observer, on actor: any Actor, traced: TracedMessage?
  ) {
    // Only observers of `Event`s can name an actor, and an `Event` is `Sendable`.
    guard let event = event as? any Event else { return }
    traced?.markHeard()
    center.mailboxes.send(to: actor) { [center] in
      center.dispatcher.deliverOnActor(event, to: observer, traced: traced)
    }
  }
}

extension EventCenter {
  var caller: ObserverCaller { ObserverCaller(center: self) }
}
