import Synchronization

/// Hands updates to an app's `for await` loops, and knows when each has come back for more.
final class Feed<Item: Sendable>: Sendable {
  private struct Listener {
    let continuation: AsyncStream<Item>.Continuation
    var sent = 0
    var asked = 0
  }

  private struct State {
    var listeners: [Int: Listener] = [:]
    var lastId = 0
    /// What came while nobody listened: the latest item for each key, newest first.
    var backlog: [Item] = []
    var isFinished = false
  }

  /// One loop's end of the feed. The loop stops counting when this is freed.
  final class Reader {
    private let feed: Feed
    private let id: Int
    private var iterator: AsyncStream<Item>.Iterator

    fileprivate init(feed: Feed, id: Int, stream: AsyncStream<Item>) {
      self.feed = feed
      self.id = id
      iterator = stream.makeAsyncIterator()
    }

    deinit { _ = feed.state.withLock { [id] in $0.listeners.removeValue(forKey: id) } }

    func next(isolation actor: isolated (any Actor)?) async -> Item? {
      feed.state.withLock { [id] in $0.listeners[id]?.asked += 1 }
      // From here on the feed answers for this task.
      Errands.Errand.current?.end()
      return await iterator.next(isolation: actor)
    }
  }

  private let key: @Sendable (Item) -> String
  private let state = Mutex(State())

  init(key: @escaping @Sendable (Item) -> String) { self.key = key }

  /// Whether some loop has an item that it has not yet dealt with.
  var isBusy: Bool {
    state.withLock { $0.listeners.values.contains { $0.sent >= max($0.asked, 1) } }
  }
  /// Whether items wait for a first listener.
  var isUnheard: Bool { state.withLock { !$0.backlog.isEmpty } }

  func listen() -> Reader {
    let (stream, continuation) = AsyncStream<Item>.makeStream()
    let id = state.withLock { state in
      state.lastId += 1
      for item in state.backlog { continuation.yield(item) }
      if state.isFinished { continuation.finish() }
      state.listeners[state.lastId] = Listener(
        continuation: continuation, sent: state.backlog.count)
      state.backlog = []
      return state.lastId
    }
    return Reader(feed: self, id: id, stream: stream)
  }

  func send(_ items: [Item]) {
    state.withLock { state in
      for item in items where !state.isFinished {
        for id in state.listeners.keys {
          state.listeners[id]?.sent += 1
          state.listeners[id]?.continuation.yield(item)
        }
        if state.listeners.isEmpty {
          state.backlog = [item] + state.backlog.filter { key($0) != key(item) }
        }
      }
    }
  }

  func finish() {
    state.withLock { state in
      (state.isFinished, state.backlog) = (true, [])
      for listener in state.listeners.values { listener.continuation.finish() }
    }
  }
}
