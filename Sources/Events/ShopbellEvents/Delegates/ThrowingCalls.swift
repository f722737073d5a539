/// A relay's calls, followed by its error. The error waits beside the buffer and not in it, so that
/// no buffer policy can drop it.
struct ThrowingCalls<Call: Sendable>: AsyncSequence, Sendable {
  let calls: EventStream<Call>
  let outcome: Locked<Result<Void, any Error>?>

  func makeAsyncIterator() -> Iterator {
    Iterator(calls: calls.makeAsyncIterator(), outcome: outcome)
  }

  struct Iterator: AsyncIteratorProtocol {
    let calls: EventStream<Call>.Iterator
    var outcome: Locked<Result<Void, any Error>?>?

    mutating func next(isolation actor: isolated (any Actor)?) async throws -> Call? {
      if let call = await calls.next(isolation: actor) { return call }
      // Taken, because an iterator that has thrown must answer `nil` from then on.
      try outcome.take()?.withLock { $0 }?.get()
      return nil
    }
  }
}
