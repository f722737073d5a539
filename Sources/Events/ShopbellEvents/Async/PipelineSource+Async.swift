extension PipelineSource {
  /// Calls an async `handler` with each value, until the token is dropped or cancelled. That also
  /// cancels the calls that are running, and drops the values that wait.
  ///
  /// Each call is a task of its own, with the task-local values of the code that brought its value.
  /// The poster's values are lost at a step that waits for a timer, and when another thread is busy
  /// in a step that has state, and carries the value on.
  ///
  /// An error goes to ``EventCenter/onFailure`` and into the trace, and later calls go ahead.
  public func observeAsync(
    policy: HandlerPolicy = .inOrder, named name: String? = nil, file: StaticString = #fileID,
    line: UInt = #line, handler: @escaping @Sendable (Output) async throws -> Void
  ) -> EventToken {
    let connection = Connection(name, file, line)
    let ending = AsyncHandler(policy, for: connection, in: pipeline.center, body: handler)
    return start(connection, ending.receive)
  }

  /// Calls an async `handler` with each value, until `owner` is freed or the token is cancelled.
  ///
  /// The owner is held weakly, except during a call. The token may be dropped.
  @discardableResult
  public func observeAsync<Owner: AnyObject & Sendable>(
    owner: Owner, policy: HandlerPolicy = .inOrder, named name: String? = nil,
    file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, Output) async throws -> Void
  ) -> EventToken {
    let connection = Connection(owner: owner, name, file, line)
    let ending = AsyncHandler<Output>(policy, for: connection, in: pipeline.center) {
      value in
      guard let owner = connection.findOwner(as: Owner.self) else { return }
      try await handler(owner, value)
    }
    return start(connection, ending.receive)
  }
}
