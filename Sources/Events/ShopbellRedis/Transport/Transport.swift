/// An engine that stores streams. Redis is the only one so far.
protocol Transport: Sendable {
  func connect() throws(RedisError) -> any Connection
}

/// One connection to an engine. Its calls block, and are made by one thread at a time.
///
/// A call that throws may have taken effect all the same, so each is safe to repeat.
protocol Connection: StreamConnection, GroupConnection, Sendable {
  /// Whether the other end has hung up since the last call.
  var hasEnded: Bool { get }

  func ping() throws(RedisError)
  /// Makes the call under way fail, and all later ones. Any thread may call it.
  func interrupt()
}

/// What broadcasting needs of an engine.
protocol StreamConnection {
  /// Appends all of a batch in one step, unless it has been appended before, and trims the stream.
  func append(_ batch: Batch, to stream: String, maximumLength: Int) throws(RedisError)
  func extent(of stream: String) throws(RedisError) -> StreamExtent
  /// Waits for a while until there is an entry after `id`, and returns up to `count` of them.
  func read(_ stream: String, after id: EntryID, count: Int, waiting: Duration) throws(RedisError)
    -> Page
}

/// What work groups need of an engine.
protocol GroupConnection {
  /// Creates the member's group at the start of the stream, unless it exists.
  func join(_ member: Member) throws(RedisError)
  /// Gives back what the member holds, for any other to take at once. That attempt does not count.
  func leave(_ member: Member) throws(RedisError)
  /// Returns what the member holds already, or else an entry whose lease has run out, or else a new
  /// one. It waits for a while if there is none. It passes over a gap once that is `reportedGap`.
  func take(for member: Member, reportedGap: Int, waiting: Duration) throws(RedisError) -> Offer
  /// Starts the member's lease on an entry afresh.
  func renew(_ id: EntryID, for member: Member) throws(RedisError)
  /// Gives an entry back, for any member to take after `delay`.
  func release(_ id: EntryID, for member: Member, after delay: Duration) throws(RedisError)
  func acknowledge(_ id: EntryID, for member: Member) throws(RedisError)
  /// Moves an entry that the member holds to the group's dead letters.
  func bury(_ entry: Entry, for member: Member, reason: String, maximumLength: Int)
    throws(RedisError)
}
