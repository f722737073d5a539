extension EventCenter {
  /// Delivers a main-actor event to its observers before returning, unless it is called from a
  /// handler of this center.
  @MainActor
  public func post<E: MainActorEvent>(
    _ event: E, from sender: AnyObject? = nil, file: StaticString = #fileID, line: UInt = #line
  ) {
    let channel = Channel(mainActor: E.self, from: sender)
    dispatcher.submit(event, to: channel, from: sender, site: CallSite(file, line))
  }

  /// Delivers a main-actor event before returning, even from a handler of this center.
  @MainActor
  public func postImmediately<E: MainActorEvent>(
    _ event: E, from sender: AnyObject? = nil, file: StaticString = #fileID, line: UInt = #line
  ) {
    let channel = Channel(mainActor: E.self, from: sender)
    dispatcher.submit(
      event,
      in: Envelope(channel: channel, sender: sender, site: CallSite(file, line), isImmediate: true))
  }

  /// Calls `handler` with each main-actor event of a type, until the token is dropped or cancelled.
  @MainActor
  public func observe<E: MainActorEvent>(
    _ type: E.Type, from sender: AnyObject? = nil, priority: Int = 0, once: Bool = false,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(terms.handler(handler), for: Channel(mainActor: type, from: sender), terms)
  }

  /// Calls `handler` with each main-actor event of a type, until `owner` is freed or the token is
  /// cancelled.
  @MainActor @discardableResult
  public func observe<E: MainActorEvent, Owner: AnyObject>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (Owner, E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let channel = Channel(mainActor: type, from: sender)
    return register(terms.handler(owner: owner, handler), for: channel, terms)
  }

  /// Calls `handler` with each main-actor event of a type and the object that it was posted from,
  /// until the token is dropped or cancelled.
  @MainActor
  public func observe<E: MainActorEvent>(
    _ type: E.Type, from sender: AnyObject? = nil, priority: Int = 0, once: Bool = false,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (E, _ sender: AnyObject?) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let channel = Channel(mainActor: type, from: sender)
    return register(ManagedHandler<E>(terms, body: handler), for: channel, terms)
  }

  /// Calls `handler` with each main-actor event of a type and the object that it was posted from,
  /// until `owner` is freed or the token is cancelled.
  @MainActor @discardableResult
  public func observe<E: MainActorEvent, Owner: AnyObject>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @MainActor (Owner, E, _ sender: AnyObject?) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let channel = Channel(mainActor: type, from: sender)
    return register(terms.handler(owner: owner, withSender: handler), for: channel, terms)
  }
}
