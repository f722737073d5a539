extension EventCenter {
  /// Calls `handler` on the posting thread with each event that adopts a protocol or descends from
  /// a class, until the token is dropped or cancelled.
  ///
  /// ```swift
  /// let token = center.observe(family: (any FeedEvent).self) { event in print(event) }
  /// ```
  ///
  /// Main-actor events count too, so the family `Any.self` is every event of either kind.
  public func observe<Family>(
    family: Family.Type, from sender: AnyObject? = nil, priority: Int = 0, once: Bool = false,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Family) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(FamilyHandler(EventFamily(family), terms, body: handler), terms)
  }

  /// Calls `handler` on the posting thread with each event that adopts a protocol or descends from
  /// a class, until `owner` is freed or the token is cancelled.
  @discardableResult
  public func observe<Family, Owner: AnyObject & Sendable>(
    family: Family.Type, from sender: AnyObject? = nil, owner: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, Family) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(FamilyHandler(EventFamily(family), terms, owner: owner, body: handler), terms)
  }

  /// Calls `handler` on the posting thread with each event of several types, until the token is
  /// dropped or cancelled. There must be at least one type.
  public func observe(
    anyOf types: [any Event.Type], from sender: AnyObject? = nil, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (any Event) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(FamilyHandler(EventFamily(anyOf: types), terms, body: handler), terms)
  }

  /// Calls `handler` on the posting thread with each event of several types, until `owner` is freed
  /// or the token is cancelled. There must be at least one type.
  @discardableResult
  public func observe<Owner: AnyObject & Sendable>(
    anyOf types: [any Event.Type], from sender: AnyObject? = nil, owner: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, any Event) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(
      FamilyHandler(EventFamily(anyOf: types), terms, owner: owner, body: handler), terms)
  }

  /// Calls `handler` on the posting thread with every ``Event``, until the token is dropped or
  /// cancelled.
  public func observeAll(
    from sender: AnyObject? = nil, priority: Int = 0, once: Bool = false, named name: String? = nil,
    file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (any Event) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(FamilyHandler(EventFamily((any Event).self), terms, body: handler), terms)
  }

  /// Calls `handler` on the posting thread with every ``Event``, until `owner` is freed or the token
  /// is cancelled.
  @discardableResult
  public func observeAll<Owner: AnyObject & Sendable>(
    from sender: AnyObject? = nil, owner: Owner, priority: Int = 0, once: Bool = false,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, any Event) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(
      FamilyHandler(EventFamily((any Event).self), terms, owner: owner, body: handler), terms)
  }

  func register(_ handler: FamilyHandler, _ terms: ObservationTerms) -> EventToken {
    register(handler, for: Channel(allEventsFrom: terms.sender), terms)
  }
}
