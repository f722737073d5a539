/// Each of StoreKit's sequences: either a finite snapshot, or updates until the session closes.
public struct StoreSequence<Element: Sendable>: AsyncSequence, Sendable {
  /// Reads a sequence.
  public struct AsyncIterator: AsyncIteratorProtocol {
    fileprivate let read: (isolated (any Actor)?) async -> Element?

    /// The next element, or nil at the end.
    public mutating func next() async -> Element? { await read(nil) }

    /// The next element, or nil at the end. It stays on the caller's actor.
    public mutating func next(isolation actor: isolated (any Actor)?) async -> Element? {
      await read(actor)
    }
  }

  private let makeIterator: @Sendable () -> AsyncIterator

  init(_ elements: [Element]) {
    makeIterator = {
      var rest = elements[...]
      return AsyncIterator { _ in rest.popFirst() }
    }
  }

  /// The updates of the caller's store, or nothing if it has none.
  init<Item>(
    _ call: String, feed: (Launch) -> Feed<Item>,
    element: @escaping @Sendable (Item, StoreKitSession) -> Element?
  ) {
    guard let session = try? StoreKitSession.answering(call), let feed = session.launch.map(feed)
    else {
      self.init([])
      return
    }
    self.init {
      let reader = feed.listen()
      return AsyncIterator { actor in
        while let item = await reader.next(isolation: actor) {
          session.errands.noteCall()
          if let element = element(item, session) { return element }
        }
        return nil
      }
    }
  }

  private init(makeIterator: @escaping @Sendable () -> AsyncIterator) {
    self.makeIterator = makeIterator
  }

  /// Starts reading.
  public func makeAsyncIterator() -> AsyncIterator { makeIterator() }
}
