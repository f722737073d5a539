/// How far a reader has come in a stream, and what it has lost on the way.
struct ReadPosition {
  enum Loss: Equatable {
    /// This many entries were trimmed before they were read.
    case trimmed(Int)
    /// The stream went back to an earlier state. What it still has was read before.
    case rolledBack
    /// The stream is gone, or is a new one of the same name.
    case replaced
  }

  /// The last entry that was read.
  private(set) var id: EntryID
  /// How many entries the stream has had, up to that one.
  private var count: Int
  private var known: StreamExtent

  /// The end of a stream.
  init(after extent: StreamExtent) {
    (id, count, known) = (extent.last, extent.addedCount, extent)
  }

  /// Moves past a page that was read from ``id``, and returns the entries to deliver.
  mutating func advance(through page: Page) -> (entries: [Entry], loss: Loss?) {
    let now = page.extent
    defer { known = now }
    if isReplaced(by: now) {
      // The page was read from a place in the old stream, so it may lack the start of the new.
      (id, count) = (.zero, 0)
      return ([], .replaced)
    }

    var loss: Loss?
    let isBeforeFirst = now.first.map { id < $0 } ?? true
    if now.last < id || now.addedCount < known.addedCount || now.removedCount < known.removedCount {
      loss = .rolledBack
      (id, count) = (min(id, now.last), min(count, now.addedCount))
    } else if isBeforeFirst, now.removedCount > count {
      loss = .trimmed(now.removedCount - count)
    }
    if isBeforeFirst { count = now.removedCount }
    id = page.entries.last?.id ?? id
    count = id == now.last ? now.addedCount : count + page.entries.count
    return (page.entries, loss)
  }

  /// Moves past the entries that follow the last one in its batch, without reading them.
  ///
  /// A batch's entries are neighbours, so their ids have the next sequences, until the clock ticks.
  /// Those after a tick are still read, and then ``forgetSkip(of:)`` keeps the count right.
  mutating func skip(_ following: Int) {
    let end = EntryID(time: id.time, sequence: id.sequence &+ UInt64(following))
    if id < end, end <= known.last { id = end }
    count += following
  }

  mutating func forgetSkip(of skipped: Int) { count -= skipped }

  /// In one stream's life, its first id is later only when more has been removed.
  private func isReplaced(by now: StreamExtent) -> Bool {
    if known.addedCount > 0, now.addedCount == 0 { return true }
    guard let old = known.first, let new = now.first, old != new else { return false }
    return new > old
      ? now.removedCount <= known.removedCount : now.removedCount >= known.removedCount
  }
}
