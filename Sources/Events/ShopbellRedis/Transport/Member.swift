/// A member of a work group.
struct Member {
  let stream: String
  let group: String
  let name: String
  let lease: Duration

  var deadLetterStream: String { "\(stream):dead:\(group)" }
}

/// What a member gets when it asks for work.
enum Offer {
  /// An entry, which it now holds. The attempts count from one.
  case entry(Entry, attempt: Int)
  /// An entry that was taken, and then trimmed before it was acknowledged.
  case trimmed(EntryID)
  /// Of the first `end` entries, `count` were trimmed before any member took them.
  case gap(count: Int, end: Int)
  case noGroup
  case nothing
}
