// The last step of a delivery. Its values travel as separate arguments, because gathering them in
// a struct would retain each of them once for every observer.
extension EventCenter {
  /// Gives an event to one observer, unless it has been cancelled.
  @inline(never)
  func give<E>(
    _ event: E, to observer: Observer, from sender: AnyObject?, in frame: Frame,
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
      giveToFamily(event, observer, sender, frame, traced, isOnActor)
    }
  }

  @inline(never)
  private func giveToFamily<E>(
    _ event: E, _ observer: Observer, _ sender: AnyObject?, _ frame: Frame,
    _ traced: TracedMessage?, _ isOnActor: Bool
  ) {
    observer.withHandler(as: FamilyHandler.self, hazards: frame.hazards) { handler in
      // An event that has reached its actor was checked before it was sent there.
      guard isOnActor || handler.hears(event) else { return }
      // The cast keeps the existential closed, which is how these handlers take it.
      giveManaged(event as Any, observer, sender, frame, traced, isOnActor)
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
    mailboxes.send(to: actor) {
      self.deliver(event, onlyTo: observer, traced: traced, isOnActor: true)
    }
  }
}
