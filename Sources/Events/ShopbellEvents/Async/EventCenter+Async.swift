extension EventCenter {
  /// Calls an async `handler` with each event of a type, until the token is dropped or cancelled.
  /// See ``PipelineSource/observeAsync(policy:named:file:line:handler:)``.
  public func observeAsync<E: Event>(
    _ type: E.Type, from sender: AnyObject? = nil, policy: HandlerPolicy = .inOrder,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (E) async throws -> Void
  ) -> EventToken {
    events(of: type, from: sender)
      .observeAsync(policy: policy, named: name, file: file, line: line, handler: handler)
  }

  /// Calls an async `handler` with each event of a type, until `owner` is freed or the token is
  /// cancelled. The owner is held weakly, except during a call.
  @discardableResult
  public func observeAsync<E: Event, Owner: AnyObject & Sendable>(
    _ type: E.Type, from sender: AnyObject? = nil, owner: Owner, policy: HandlerPolicy = .inOrder,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line,
    handler: @escaping @Sendable (Owner, E) async throws -> Void
  ) -> EventToken {
    events(of: type, from: sender).observeAsync(
      owner: owner, policy: policy, named: name, file: file, line: line, handler: handler)
  }

  /// Receives each error that an async handler throws. By default it goes to standard error.
  public var onFailure: @Sendable (HandlerFailure) -> Void {
    get { failures.report.withLock { $0 } }
    set { failures.report.exchange(newValue) }
  }

  /// Returns once this center's observers on actors and its async handlers have dealt with all that
  /// was posted, and with all that they posted in turn.
  ///
  /// It does not wait for a pipeline's timer, nor for a handler that sleeps on a ``SteppedClock``.
  /// It waits for whatever else a handler awaits, `Task.sleep` included. It cannot see a loop over
  /// a stream, or a task that a handler starts and does not await. Cancelling the task ends the wait.
  /// Inside one of this center's async handlers, which would wait for itself, it returns at once.
  public func settle() async {
    if HandlerProgress.current?.isRunning(in: mailboxes.pending) == true { return }
    await mailboxes.pending.waitUntilIdle()
    guard mailboxes.pending.hasPaused else { return }
    // A handler counts as asleep when one of its tasks is, and another may still have work to do.
    await PendingWork.letRunnableWorkRun()
    await mailboxes.pending.waitUntilIdle()
  }
}
