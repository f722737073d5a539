/// Hands each consumer of a stream an observation of its own.
///
/// The first observation starts with the stream. A reader borrows it and gives it back, so a later
/// loop resumes where the last one stopped. Only readers that overlap need another.
final class StreamSource<Element: Sendable>: Sendable {
  typealias Feed = StreamFeed<Element>

  private struct Loan {
    weak var reader: StreamReader<Element>?
    let task: Int?
  }

  let firstBuffer: StreamBuffer<Element>
  private let policy: EventBuffering
  private let subscribe: Feed.Subscribe
  private let idleFeed: Locked<Feed?>
  private let loans = Locked<[ObjectIdentifier: Loan]>([:])

  init(_ policy: EventBuffering, subscribe: @escaping Feed.Subscribe) {
    let feed = Feed(policy, subscribe)
    self.policy = policy
    self.subscribe = subscribe
    firstBuffer = feed.buffer
    idleFeed = Locked(feed)
  }

  /// The reader of this task's last loop, or else a new one. Swift may keep a loop's iterator until
  /// the end of the enclosing scope, so a loop that is over may not have given its feed back yet.
  func readerForNewLoop() -> StreamReader<Element> {
    guard let task = Self.currentTask else { return newReader() }
    let readers = loans.withLock { $0 }.values.filter { $0.task == task }.compactMap(\.reader)
    return readers.count == 1 && readers[0].isResting ? readers[0] : newReader()
  }

  func newReader() -> StreamReader<Element> {
    let reader = StreamReader(idleFeed.exchange(nil) ?? Feed(policy, subscribe), from: self)
    let loan = Loan(reader: reader, task: Self.currentTask)
    loans.withLock { $0[ObjectIdentifier(reader.buffer)] = loan }
    return reader
  }

  func giveBack(_ feed: Feed) {
    loans.withLock { $0[ObjectIdentifier(feed.buffer)] = nil }
    if feed.buffer === firstBuffer { idleFeed.exchange(feed) }
  }

  private static var currentTask: Int? { withUnsafeCurrentTask { $0?.hashValue } }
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
