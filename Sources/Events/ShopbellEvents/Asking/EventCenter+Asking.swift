extension EventCenter {
  /// Posts a request, and returns the reply of its first answerer.
  ///
  /// The reply goes to this call alone, so it can be neither missed nor mixed up with another. When
  /// the time is up or the task is cancelled, the answerer is cancelled and not waited for.
  ///
  /// - Throws: What the answerer throws, ``EventRequestError``, or `CancellationError`.
  public nonisolated(nonsending) func ask<Request: EventRequest>(
    _ request: Request, from sender: AnyObject? = nil, timeout: Duration,
    clock: some Clock<Duration> = ContinuousClock(), file: StaticString = #fileID,
    line: UInt = #line
  ) async throws -> Request.Reply {
    try await OpenRequest<Request>(on: self).reply(within: timeout, on: clock) {
      post(request, from: sender, file: file, line: line)
    }
  }

  /// Answers requests of a type, until the token is dropped or cancelled.
  ///
  /// Each request is answered in a task of its own, with the asker's task-local values. Of several
  /// answerers, the one that an event would reach first is the only one called.
  public func answer<Request: EventRequest>(
    _ type: Request.Type, priority: Int = 0, named name: String? = nil,
    file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Request) async throws -> Request.Reply
  ) -> EventToken {
    observe(type, priority: priority, named: name, file: file, line: line) {
      [center = ObjectIdentifier(self)] request in
      OpenRequest<Request>.take(on: center) { try await handler(request) }
    }
  }

  /// Answers requests of a type, until `owner` is freed or the token is cancelled.
  @discardableResult
  public func answer<Request: EventRequest, Owner: AnyObject & Sendable>(
    _ type: Request.Type, owner: Owner, priority: Int = 0, named name: String? = nil,
    file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, Request) async throws -> Request.Reply
  ) -> EventToken {
    observe(type, owner: owner, priority: priority, named: name, file: file, line: line) {
      [center = ObjectIdentifier(self)] owner, request in
      OpenRequest<Request>.take(on: center) { try await handler(owner, request) }
    }
  }
}
