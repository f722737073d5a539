/// Decides what a reader asks for next, and which of the entries that it gets are news.
struct ReadPlan {
  private static let fullPageLength: Int = 256
  private static let longBatchCount: Int = 64

  private let ownWriter: String
  private var position: ReadPosition
  private var repeats = RepeatFilter()
  /// The numbers of its own events that the last page's skip was meant to pass.
  private var skipped: Range<Int> = 0..<0
  private(set) var pageLength: Int = fullPageLength

  init(after extent: StreamExtent, ownWriter: String) {
    position = ReadPosition(after: extent)
    self.ownWriter = ownWriter
  }

  /// The entry after which to read.
  var lastID: EntryID { position.id }

  /// Returns the entries that are neither echoes nor repeats.
  mutating func accept(_ page: Page) -> (news: [Entry], loss: ReadPosition.Loss?) {
    if let origin = page.entries.first?.origin, origin.writer == ownWriter,
      skipped.contains(origin.number)
    {
      position.forgetSkip(of: origin.following + 1)
    }
    let (entries, loss) = position.advance(through: page)
    var news: [Entry] = []
    skipped = 0..<0
    for entry in entries {
      let isNew = entry.origin.map { repeats.admit($0) } ?? true
      let isEcho = entry.origin?.writer == ownWriter
      if isNew, !isEcho { news.append(entry) }
      skipped = isNew && isEcho ? entry.origin?.followingNumbers ?? 0..<0 : 0..<0
    }

    // Reading back its own events would slow a busy process. One entry of a batch tells where that
    // ends, so while its own long batches are all that comes, it reads one entry at a time.
    position.skip(skipped.count)
    let isLong = entries.first?.origin?.following ?? 0 >= Self.longBatchCount
    pageLength = news.isEmpty && isLong ? 1 : Self.fullPageLength
    return (news, loss)
  }
}
