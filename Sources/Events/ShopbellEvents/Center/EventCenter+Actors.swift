extension EventCenter {
  /// Calls `handler` on the main actor with each event of a type, until the token is dropped or
  /// cancelled.
  ///
  /// The call always comes later, even for a post from the main actor, so that all of this center's
  /// events reach the actor in the order of posting. They keep the center alive until they arrive.
  /// For a call at once, see ``MainActorEvent``.
  public func observe<E: Event>(
    _ type: E.Type, from sender: AnyObject? = nil, on actor: MainActor.Type, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let managed = ManagedHandler<E>(terms, on: .mainActor) { event, _ in
      MainActor.assumeIsolated { handler(event) }
    }
    return register(managed, for: Channel(type, from: sender), terms)
  }

  /// Calls `handler` on the main actor with each event of a type, in order, until `owner` is freed
  /// or the token is cancelled.
  @discardableResult
  public func observe<E: Event, Owner: AnyObject & Sendable>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner, on actor: MainActor.Type,
    priority: Int = 0, once: Bool = false, named name: String? = nil, file: StaticString = #fileID,
    line: UInt = #line,
    handler: @escaping @MainActor (Owner, E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let managed = terms.handler(owner: owner, on: .mainActor) { (owner, event: E) in
      MainActor.assumeIsolated { handler(owner, event) }
    }
    return register(managed, for: Channel(type, from: sender), terms)
  }

  /// Calls `handler` on an actor with each event of a type, in order, until the actor is freed or
  /// the token is cancelled.
  ///
  /// The actor is the owner: it is held weakly, except while events are on their way to it.
  @discardableResult
  public func observe<E: Event, Owner: Actor>(
    _ type: E.Type, from sender: AnyObject? = nil, on actor: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (isolated Owner, E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let managed = terms.handler(owner: actor, on: .owner) { (actor, event: E) in
      actor.assumeIsolated { handler($0, event) }
    }
    return register(managed, for: Channel(type, from: sender), terms)
  }
}
