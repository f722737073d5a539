import Synchronization

/// One consumer's place in a stream, which the iterators that one task makes in turn all share.
///
/// Invariant: `feed.batch` is touched only between a successful `claim()` and `release()`, or in
/// `deinit`. Sharing by task is not enough for that, because an iterator can be sent to another.
@usableFromInline
final class StreamReader<Element: Sendable>: @unchecked Sendable {
  @usableFromInline @exclusivity(unchecked) var feed: StreamFeed<Element>
  @usableFromInline let isClaimed: Atomic<Bool> = Atomic(false)
  @usableFromInline let hasBegun: Atomic<Bool> = Atomic(false)
  let buffer: StreamBuffer<Element>
  let source: StreamSource<Element>

  init(_ feed: StreamFeed<Element>, from source: StreamSource<Element>) {
    self.feed = feed
    self.source = source
    buffer = feed.buffer
  }

  deinit { source.giveBack(feed) }

  /// Whether a loop has read from this, and is not reading now.
  var isResting: Bool { hasBegun.load(ordering: .relaxed) && !isClaimed.load(ordering: .relaxed) }

  @inlinable
  func claim() -> Bool { !isClaimed.exchange(true, ordering: .acquiring) }

  @inlinable
  func release() {
    hasBegun.store(true, ordering: .relaxed)
    isClaimed.store(false, ordering: .releasing)
  }
}
