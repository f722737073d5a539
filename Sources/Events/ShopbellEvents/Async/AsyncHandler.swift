/// The ending of a pipeline in a handler that may await and throw.
final class AsyncHandler<Value: Sendable>: Sendable {
  private let body: @Sendable (Value) async throws -> Void
  private let connection: Connection
  private let center: CenterLink
  private let queue: CallQueue

  init(
    _ policy: HandlerPolicy, for connection: Connection, in center: CenterLink,
    body: @escaping @Sendable (Value) async throws -> Void
  ) {
    self.body = body
    self.connection = connection
    self.center = center
    queue = CallQueue(policy, pending: center.mailboxes.pending)
    connection.onCancel { [weak queue] in queue?.cancel() }
  }

  func receive(_ value: Value) {
    let cause = TraceCause.current
    queue.add(cause: cause) {
      if Task.isCancelled { return }
      guard let cause else { return await self.callTrackingProgress(value, cause: nil) }
      await cause.carried { await self.callTrackingProgress(value, cause: cause) }
    }
  }

  private func callTrackingProgress(_ value: Value, cause: TraceCause?) async {
    let progress = HandlerProgress(in: center.mailboxes.pending)
    await HandlerProgress.$current.withValue(progress) { await call(value, cause: cause) }
    progress.finish()
  }

  private func call(_ value: Value, cause: TraceCause?) async {
    do {
      try await body(value)
    } catch {
      if error is CancellationError, Task.isCancelled { return }
      cause?.recordFailure(error)
      let report = center.failures.report.withLock { $0 }
      report(HandlerFailure(error: error, name: connection.name, site: connection.site))
    }
  }
}
