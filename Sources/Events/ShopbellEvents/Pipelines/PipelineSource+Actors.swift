extension PipelineSource {
  /// Calls `handler` on the main actor with each value, later and in order, until the token is
  /// dropped or cancelled.
  public func observe(
    on actor: MainActor.Type, named name: String? = nil, file: StaticString = #fileID,
    line: UInt = #line, handler: @escaping @MainActor (Output) -> Void
  ) -> EventToken {
    start(Connection(name, file, line), on: MainActor.shared) { value in
      MainActor.assumeIsolated { handler(value) }
    }
  }

  /// Calls `handler` on the main actor with each value, later and in order, until `owner` is freed
  /// or the token is cancelled.
  @discardableResult
  public func observe<Owner: AnyObject & Sendable>(
    owner: Owner, on actor: MainActor.Type, named name: String? = nil, file: StaticString = #fileID,
    line: UInt = #line, handler: @escaping @MainActor (Owner, Output) -> Void
  ) -> EventToken {
    let connection = Connection(owner: owner, name, file, line)
    return start(connection, on: MainActor.shared) { value in
      guard let owner = connection.findOwner(as: Owner.self) else { return }
      MainActor.assumeIsolated { handler(owner, value) }
    }
  }

  /// Calls `handler` on an actor with each value, later and in order, until the actor is freed or
  /// the token is cancelled. The actor is held weakly, except while values are on their way to it.
  @discardableResult
  public func observe<Owner: Actor>(
    on actor: Owner, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (isolated Owner, Output) -> Void
  ) -> EventToken {
    let connection = Connection(owner: actor, name, file, line)
    return start(connection, on: connection.findOwner(as: Owner.self)) { value in
      connection.findOwner(as: Owner.self)?.assumeIsolated { handler($0, value) }
    }
  }

  /// Calls `handler` on a global actor with each value, later and in order, until the token is
  /// dropped or cancelled. Name the actor in the closure too: `{ @Database value in … }`.
  ///
  /// - Precondition: `handler` is not isolated to another actor.
  public func observe<Global: GlobalActor>(
    on actor: Global.Type, named name: String? = nil, file: StaticString = #fileID,
    line: UInt = #line, handler: @escaping @isolated(any) @Sendable (Output) -> Void
  ) -> EventToken {
    let shared = Global.shared
    requireIsolation(handler.isolation, toBe: shared)
    let handler = unsafeBitCast(handler, to: (@Sendable (Output) -> Void).self)
    return start(Connection(name, file, line), on: shared, handler)
  }

  /// Calls `handler` on a global actor with each value, later and in order, until `owner` is freed
  /// or the token is cancelled. Name the actor in the closure too: `{ @Database owner, value in … }`.
  ///
  /// - Precondition: `handler` is not isolated to another actor.
  @discardableResult
  public func observe<Owner: AnyObject & Sendable, Global: GlobalActor>(
    owner: Owner, on actor: Global.Type, named name: String? = nil, file: StaticString = #fileID,
    line: UInt = #line, handler: @escaping @isolated(any) @Sendable (Owner, Output) -> Void
  ) -> EventToken {
    let (shared, connection) = (Global.shared, Connection(owner: owner, name, file, line))
    requireIsolation(handler.isolation, toBe: shared)
    let handler = unsafeBitCast(handler, to: (@Sendable (Owner, Output) -> Void).self)
    return start(connection, on: shared) { value in
      guard let owner = connection.findOwner(as: Owner.self) else { return }
      handler(owner, value)
    }
  }

  /// `actor` is evaluated for each value, so that an owner is not held in between.
  private func start(
    _ connection: Connection, on actor: @autoclosure @escaping @Sendable () -> (any Actor)?,
    _ handler: @escaping @Sendable (Output) -> Void
  ) -> EventToken {
    let mailboxes = pipeline.center.mailboxes
    return start(connection) { value in
      guard let actor = actor() else { return }
      let cause = TraceCause.current
      mailboxes.send(to: actor) { TraceCause.with(cause) { connection.call { handler(value) } } }
    }
  }
}

/// Swift cannot say "isolated to this generic global actor" in a type. So the isolation is checked
/// here instead, which makes it safe to cast it away from a handler that runs only on `actor`.
private func requireIsolation(_ isolation: (any Actor)?, toBe actor: any Actor) {
  guard let isolation, isolation !== actor else { return }
  fatalError(
    "A handler that is isolated to \(typeName(of: isolation)) cannot run on \(typeName(of: actor))")
}
