/// The request that this task is posting. It travels beside the event and not in it, so that
/// observers and recorders see the request as it was written.
private enum Posting {
  @TaskLocal static var request: (any Sendable)?
}

/// One request, from its post to its reply.
final class OpenRequest<Request: EventRequest>: Sendable {
  typealias Work = @Sendable () async throws -> Request.Reply

  private struct Answerer {
    let work: Work
    let cause: TraceCause?
  }

  private enum Ending {
    case answered(Result<Request.Reply, any Error>)
    case timedOut
  }

  private let center: ObjectIdentifier
  private let answerers = Locked<[Answerer]?>([])
  private let endings = StreamBuffer<Ending>(.oldest(1))

  init(on center: EventCenter) { self.center = ObjectIdentifier(center) }

  /// Offers to answer the request that is being delivered. One that was merely posted has no asker.
  static func take(on center: ObjectIdentifier, _ work: @escaping Work) {
    guard let request = Posting.request as? OpenRequest, request.center == center else { return }
    let answerer = Answerer(work: work, cause: TraceCause.current)
    request.answerers.withLock { $0?.append(answerer) }
  }

  nonisolated(nonsending) func reply(
    within timeout: Duration, on clock: some Clock<Duration>, to post: () -> Void
  ) async throws -> Request.Reply {
    let deadline = clock.now.advanced(by: min(max(timeout, .zero), .century))
    // A task can begin inside a handler, where a post would only be queued.
    if Frame.innermostBusy() != nil { await Task.yield() }
    try Task.checkCancellation()
    Posting.$request.withValue(self, operation: post)
    guard let answerer = answerers.exchange(nil)?.first else {
      throw EventRequestError(code: .noAnswerer, description: "Nobody answers \(Request.self)")
    }

    let ending = await race(answerer) { try await clock.sleep(until: deadline, tolerance: nil) }
    let call = answerer.cause?.call
    switch ending {
    case .answered(let outcome):
      if let call { call.message.record(outcome, from: call.receiver, at: call.site) }
      return try outcome.get()
    case .timedOut:
      call?.message.record(.timedOut)
      throw EventRequestError(
        code: .timedOut, description: "\(Request.self) got no reply within \(timeout)")
    case nil:
      throw CancellationError()
    }
  }

  /// Whichever comes first, or `nil` if the task is cancelled. A task group would not do, because it
  /// waits for an answerer that ignores cancellation.
  private func race(
    _ answerer: Answerer, against timer: @escaping @Sendable () async throws -> Void
  )
    async -> Ending?
  {
    let answering = Task {
      guard let cause = answerer.cause else { return await run(answerer.work) }
      await cause.carried { await run(answerer.work) }
    }
    let timing = Task {
      try await timer()
      endings.append(.timedOut)
    }
    await endings.wait(isolation: nil)
    answering.cancel()
    timing.cancel()
    var first = Queue<Ending>()
    endings.finish()
    _ = endings.refill(&first)
    return first.popFirst()
  }

  private func run(_ work: Work) async {
    do {
      endings.append(.answered(.success(try await work())))
    } catch {
      endings.append(.answered(.failure(error)))
    }
  }
}
