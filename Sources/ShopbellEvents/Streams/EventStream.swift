/// Events as an asynchronous sequence.
///
/// A stream is live from the moment it is made, so nothing is lost before the loop starts. It ends
/// when the consuming task is cancelled or the center is freed, and stops observing when it and its
/// iterators are dropped.
///
/// Consumers never take events from each other. Make a stream for each: a second loop that runs
/// over the same stream at the same time gets the events posted since that loop began.
public struct EventStream<Element: Sendable>: AsyncSequence, Sendable {
  private let source: StreamSource<Element>

  init(buffering: EventBuffering, subscribe: @escaping StreamFeed<Element>.Subscribe) {
    source = StreamSource(buffering, subscribe: subscribe)
  }

  /// How many events the buffer policy has dropped so far. A second loop that runs at the same time
  /// has its own count, in ``Iterator/droppedCount``.
  public var droppedCount: Int { source.firstBuffer.droppedCount }

  /// Starts reading.
  public func makeAsyncIterator() -> Iterator { Iterator(source) }

  /// Reads a stream's events in order.
  public final class Iterator: AsyncIteratorProtocol {
    private let source: StreamSource<Element>
    @usableFromInline var feed: StreamFeed<Element>

    init(_ source: StreamSource<Element>) {
      self.source = source
      feed = source.borrowFeed()
    }

    deinit { source.giveBack(feed) }

    /// How many events the buffer policy has kept from this iterator.
    public var droppedCount: Int { feed.buffer.droppedCount }

    /// The next event, or `nil` once the stream has ended.
    @inlinable
    public func next(isolation actor: isolated (any Actor)? = #isolation) async -> Element? {
      while !Task.isCancelled {
        if let element = feed.batch.popFirst() { return element }
        let buffer = feed.buffer
        let isOpen = buffer.refill(&feed.batch)
        if !feed.batch.isEmpty { continue }
        guard isOpen else { break }
        await buffer.wait(isolation: actor)
      }
      feed.token?.cancel()
      return nil
    }
  }
}
