/// Events as an asynchronous sequence.
///
/// ```swift
/// for await event in center.stream(of: Favorited.self) { print(event.id) }
/// ```
///
/// A stream is live from the moment it is made, so nothing is lost before the loop starts. It ends
/// for good when the consuming task is cancelled or the center is freed, and stops observing when it
/// and its iterators are dropped.
///
/// A later loop in the same task resumes where the last one stopped. Tasks never take events from
/// each other. Make a stream for each: a second task that loops over the same stream at the same
/// time gets the events posted since its loop began.
public struct EventStream<Element: Sendable>: AsyncSequence, Sendable {
  private let source: StreamSource<Element>

  init(buffering: EventBuffering, subscribe: @escaping StreamFeed<Element>.Subscribe) {
    source = StreamSource(buffering, subscribe: subscribe)
  }

  /// How many events the buffer policy has dropped so far, which no trace shows. A second loop that
  /// runs at the same time has its own count, in ``Iterator/droppedCount``.
  public var droppedCount: Int { source.firstBuffer.droppedCount }

  /// Starts reading.
  public func makeAsyncIterator() -> Iterator { Iterator(source.readerForNewLoop()) }

  /// Reads a stream's events in order.
  public final class Iterator: AsyncIteratorProtocol {
    @usableFromInline let reader: StreamReader<Element>
    /// Takes over for good if an iterator that shares the reader turns out to be in another task.
    @usableFromInline var replacement: Iterator?

    init(_ reader: StreamReader<Element>) { self.reader = reader }

    /// How many events the buffer policy has kept from this iterator.
    public var droppedCount: Int { replacement?.droppedCount ?? reader.buffer.droppedCount }

    /// The next event, or `nil` once the stream has ended.
    @inlinable
    public func next(isolation actor: isolated (any Actor)? = #isolation) async -> Element? {
      guard replacement == nil, reader.claim() else {
        return await nextFromReplacement(isolation: actor)
      }
      defer { reader.release() }
      while !Task.isCancelled {
        if let element = reader.feed.batch.popFirst() { return element }
        let buffer = reader.feed.buffer
        let isOpen = buffer.refill(&reader.feed.batch)
        if !reader.feed.batch.isEmpty { continue }
        guard isOpen else { break }
        await buffer.wait(isolation: actor)
      }
      reader.feed.token?.cancel()
      return nil
    }

    @usableFromInline
    func nextFromReplacement(isolation actor: isolated (any Actor)?) async -> Element? {
      let iterator = replacement ?? Iterator(reader.source.newReader())
      replacement = iterator
      return await iterator.next(isolation: actor)
    }
  }
}
