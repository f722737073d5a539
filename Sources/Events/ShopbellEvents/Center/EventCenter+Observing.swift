extension EventCenter {
  /// Calls `handler` on the posting thread with each event of a type, until the token is dropped or
  /// cancelled.
  ///
  /// - Parameters:
  ///   - type: The type of event.
  ///   - sender: The one object whose events to observe, or `nil` for all, so unwrap an optional
  ///     first. It is not kept alive.
  ///   - priority: Higher priorities are called first.
  ///   - once: Whether to end after one call, even if several threads post at once.
  ///   - name: What traces and ``observers`` call this observer.
  ///   - file: The caller's file.
  ///   - line: The caller's line.
  ///   - handler: Receives the event.
  /// - Returns: The token that keeps the observation alive.
  @inlinable
  public func observe<E: Event>(
    _ type: E.Type, from sender: AnyObject? = nil, priority: Int = 0, once: Bool = false,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(terms.handler(handler), for: Channel(type, from: sender), terms)
  }

  /// Calls `handler` on the posting thread with each event of a type, until `owner` is freed or the
  /// token is cancelled.
  ///
  /// The owner is held weakly and passed to the handler, which therefore need not capture it. The
  /// token may be dropped.
  @inlinable @discardableResult
  public func observe<E: Event, Owner: AnyObject & Sendable>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(terms.handler(owner: owner, handler), for: Channel(type, from: sender), terms)
  }

  /// Calls `handler` on the posting thread with each event of a type and the object that it was
  /// posted from, until the token is dropped or cancelled.
  public func observe<E: Event>(
    _ type: E.Type, from sender: AnyObject? = nil, priority: Int = 0, once: Bool = false,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (E, _ sender: AnyObject?) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    return register(ManagedHandler(terms, body: handler), for: Channel(type, from: sender), terms)
  }

  /// Calls `handler` on the posting thread with each event of a type and the object that it was
  /// posted from, until `owner` is freed or the token is cancelled.
  @discardableResult
  public func observe<E: Event, Owner: AnyObject & Sendable>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner, priority: Int = 0,
    once: Bool = false, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, E, _ sender: AnyObject?) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(sender, priority, once, name, file, line)
    let managed = terms.handler(owner: owner, withSender: handler)
    return register(managed, for: Channel(type, from: sender), terms)
  }
}
