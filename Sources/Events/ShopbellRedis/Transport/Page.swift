/// What a stream holds and has held. A stream that does not exist has the default values.
struct StreamExtent {
  /// The oldest entry that it still has.
  var first: EntryID?
  /// The newest entry that it has ever had.
  var last: EntryID = .zero
  var addedCount: Int = 0
  var removedCount: Int = 0
}

/// Some entries, and the extent of their stream at the moment when they were read.
struct Page {
  let entries: [Entry]
  let extent: StreamExtent
}
