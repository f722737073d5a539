/// Hands each iterator of a stream an observation of its own.
///
/// The first observation starts with the stream. An iterator borrows it and gives it back, so a
/// later loop resumes where the last one stopped. Only iterators that overlap need another.
final class StreamSource<Element: Sendable>: Sendable {
  typealias Subscribe = @Sendable (StreamInlet<Element>) -> EventToken?

  /// One observation and its unread events.
  struct Feed {
    let buffer: StreamBuffer<Element>
    let token: EventToken?
    var batch = Queue<Element>()

    init(_ policy: EventBuffering, _ subscribe: Subscribe) {
      buffer = StreamBuffer(policy)
      token = subscribe(StreamInlet(buffer))
    }
  }

  let firstBuffer: StreamBuffer<Element>
  private let policy: EventBuffering
  private let subscribe: Subscribe
  private let idleFeed: Locked<Feed?>

  init(_ policy: EventBuffering, subscribe: @escaping Subscribe) {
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
