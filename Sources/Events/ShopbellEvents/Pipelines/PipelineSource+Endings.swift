extension PipelineSource {
  /// Calls `handler` with each value, on the thread that brings it, until the token is dropped or
  /// cancelled. Traces call the observer by its `name`, or else by its file.
  @inlinable
  public func observe(
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Output) -> Void
  ) -> EventToken {
    let connection = Connection(name, file, line)
    return start(connection) { value in connection.call { handler(value) } }
  }

  /// Calls `handler` with each value, on the thread that brings it, until `owner` is freed or the
  /// token is cancelled. The owner is held weakly, and the token may be dropped.
  @discardableResult
  public func observe<Owner: AnyObject & Sendable>(
    owner: Owner, named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, Output) -> Void
  ) -> EventToken {
    let connection = Connection(owner: owner, name, file, line)
    return start(connection) { value in
      guard let owner = connection.findOwner(as: Owner.self) else { return }
      connection.call { handler(owner, value) }
    }
  }

  /// The values as a stream, which is live from now on. It ends once all of its sources have, and
  /// once `owner`, if there is one, is found to have been freed. Cancelling the task that reads it
  /// ends it for good, so keep the pipeline, and make a stream each time.
  public func stream(
    owner: (any AnyObject & Sendable)? = nil, buffering: EventBuffering = .unbounded,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line
  ) -> EventStream<Output> {
    let (source, weakOwner) = (pipeline, owner.map { WeakObject($0) })
    return EventStream(buffering: buffering) { inlet in
      let owner = weakOwner?.object
      if weakOwner != nil, owner == nil { return nil }
      let connection = Connection(owner: owner, name, file, line)
      source.connect(connection) { if connection.checkIsWanted() { inlet.send($0) } }
      return EventToken(connection, outlivesToken: false)
    }
  }

  @usableFromInline
  func start(_ connection: Connection, _ send: @escaping Pipeline<Output>.Send) -> EventToken {
    pipeline.connect(connection, send)
    return EventToken(connection, outlivesToken: connection.hasOwner)
  }
}
