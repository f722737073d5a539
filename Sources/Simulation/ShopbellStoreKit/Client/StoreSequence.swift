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

  /// With `suspends`, other tasks get a turn before the first element.
  init(_ elements: [Element], suspends: Bool = false) {
    makeIterator = {
      var (rest, mustSuspend) = (elements[...], suspends)
      return AsyncIterator { _ in
        if exchange(&mustSuspend, with: false) { await Task.yield() }
        return rest.popFirst()
      }
    }
  }

  /// The updates of the caller's store, or nothing if it has none.
  init<Item: Sendable>(
    _ call: String, of type: Item.Type,
    element: @escaping @Sendable (Item, StoreKitClient) -> Element?
  ) {
    guard let client = try? StoreKitScope.client(for: call), let updates = client.updates else {
      makeIterator = { AsyncIterator { _ in nil } }
      return
    }
    makeIterator = {
      client.listeners.noteLoop()
      let loop = updates.startLoop(over: Item.self)
      return AsyncIterator { actor in
        while let item = await loop.next(isolation: actor) {
          client.work.noteCall()
          if let element = element(item, client) { return element }
        }
        return nil
      }
    }
  }

  /// Starts reading.
  public func makeAsyncIterator() -> AsyncIterator { makeIterator() }
}
