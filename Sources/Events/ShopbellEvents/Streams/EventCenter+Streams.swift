extension EventCenter {
  /// The events of a type that are posted from now on, after the sticky one if there is one.
  ///
  /// Traces and ``observers`` call the stream by its `name`, or else by its file.
  @inlinable
  public func stream<E: Event>(
    of type: E.Type, from sender: AnyObject? = nil, buffering: EventBuffering = .unbounded,
    named name: String? = nil, file: StaticString = #fileID, line: UInt = #line
  ) -> EventStream<E> {
    makeStream(from: sender, buffering: buffering, named: name, file: file, line: line) { inlet in
      { inlet.send($0) }
    }
  }

  @usableFromInline
  func makeStream<E: Event>(
    from sender: AnyObject?, buffering: EventBuffering, named name: String?, file: StaticString,
    line: UInt,
    handler: @escaping @Sendable (StreamInlet<E>) -> @Sendable (E) -> Void
  ) -> EventStream<E> {
    let wanted = sender.map(Sender.init)
    return EventStream(buffering: buffering) { [weak self] inlet in
      let sender = wanted?.object
      if wanted != nil, sender == nil { return nil }
      return self?.observe(
        E.self, from: sender, named: name, file: file, line: line, handler: handler(inlet))
    }
  }

  /// Waits for the next event of a type that `predicate` accepts. A sticky event counts.
  ///
  /// It observes from the moment it is called, before its first suspension. If another thread may
  /// post before that, open a stream first instead.
  ///
  /// - Throws: ``EventTimeoutError`` after `timeout` on `clock`, or `CancellationError`.
  public nonisolated(nonsending) func next<E: Event>(
    _ type: E.Type, from sender: AnyObject? = nil, timeout: Duration,
    clock: some Clock<Duration> = ContinuousClock(), file: StaticString = #fileID,
    line: UInt = #line, where predicate: @escaping @Sendable (E) -> Bool = { _ in true }
  ) async throws -> E {
    let buffer = StreamBuffer<E>(.oldest(1))
    let token = observe(type, from: sender, file: file, line: line) { event in
      if predicate(event) { buffer.append(event) }
    }
    let deadline = clock.now.advanced(by: min(max(timeout, .zero), .century))
    let timer = Task {
      try? await clock.sleep(until: deadline, tolerance: nil)
      buffer.finish()
    }
    await buffer.wait(isolation: #isolation)
    timer.cancel()
    token.cancel()

    var batch = Queue<E>()
    _ = buffer.refill(&batch)
    if let event = batch.popFirst() { return event }
    try Task.checkCancellation()
    throw EventTimeoutError(eventType: type, timeout: timeout)
  }
}

/// The event that was awaited did not come in time.
public struct EventTimeoutError: Error, CustomStringConvertible {
  /// The type that was awaited.
  public let eventType: any Event.Type
  /// How long it was awaited.
  public let timeout: Duration

  /// A sentence that names the type and the time.
  public var description: String { "No \(eventType) was posted within \(timeout)" }
}

extension Duration {
  /// As good as for ever, and unlike `.seconds(Int.max)` it overflows no clock.
  package static let century: Duration = .seconds(Int64(100 * 365) * 24 * 60 * 60)
}
