/// Hands each iterator of a stream an observation of its own.
///
/// The first observation starts with the stream. An iterator borrows it and gives it back, so a
/// later loop resumes where the last one stopped. Only iterators that overlap need another.
final class StreamSource<Element: Sendable>: Sendable {
  typealias Feed = StreamFeed<Element>

  let firstBuffer: StreamBuffer<Element>
  private let policy: EventBuffering
  private let subscribe: Feed.Subscribe
  private let idleFeed: Locked<Feed?>

  init(_ policy: EventBuffering, subscribe: @escaping Feed.Subscribe) {
    let feed = Feed(policy, subscribe)
    self.policy = policy
    self.subscribe = subscribe
    firstBuffer = feed.buffer
    idleFeed = Locked(feed)
  }

  func borrowFeed() -> Feed { idleFeed.exchange(nil) ?? Feed(policy, subscribe) }

  func giveBack(_ feed: Feed) {
    if feed.buffer === firstBuffer { idleFeed.exchange(feed) }
  }
}

/// One observation and its unread events.
@usableFromInline
struct StreamFeed<Element: Sendable> {
  @usableFromInline typealias Subscribe = @Sendable (StreamInlet<Element>) -> EventToken?

  @usableFromInline let buffer: StreamBuffer<Element>
  @usableFromInline let token: EventToken?
  @usableFromInline var batch = Queue<Element>()

  init(_ policy: EventBuffering, _ subscribe: Subscribe) {
    buffer = StreamBuffer(policy)
    token = subscribe(StreamInlet(buffer))
  }
}
