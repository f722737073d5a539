/// A ``Connection``'s calls as Redis commands.
struct RedisConnection: Connection {
  let socket: RedisSocket

  var hasEnded: Bool { socket.hasEnded }

  func ping() throws(RedisError) { try socket.run(["PING"]) }
  func interrupt() { socket.interrupt() }

  /// Returns once there is an entry after `id`, or the time is up.
  private func wait(on stream: String, after id: EntryID, for time: Duration) -> Command {
    ["XREAD", "COUNT", 1, "BLOCK", time.milliseconds, "STREAMS", stream, id]
  }
}

extension RedisConnection: StreamConnection {
  func append(_ batch: Batch, to stream: String, maximumLength: Int) throws(RedisError) {
    try BatchAppend(socket: socket, batch: batch, stream: stream, maximumLength: maximumLength)
      .run()
  }

  func extent(of stream: String) throws(RedisError) -> StreamExtent {
    try socket.send(Command(script: Scripts.extent, keys: [stream]))
    return try receiveExtent()
  }

  /// In one round trip, it waits, and then reads the entries between two looks at the extent. A
  /// transaction would spare one look, but Redis refuses those when its memory is full.
  func read(_ stream: String, after id: EntryID, count: Int, waiting: Duration) throws(RedisError)
    -> Page
  {
    let look = Command(script: Scripts.extent, keys: [stream])
    while true {
      try socket.send(
        wait(on: stream, after: id, for: waiting), look,
        ["XREAD", "COUNT", count, "STREAMS", stream, id], look, waiting: waiting)
      try socket.skipReplies(1)
      let before = try receiveExtent()
      let entries = try socket.receive { reply throws(RedisError) in try reply.entries() }
      let after = try receiveExtent()
      if before.first == after.first { return Page(entries: entries, extent: after) }
    }
  }

  private func receiveExtent() throws(RedisError) -> StreamExtent {
    try socket.receive { reply throws(RedisError) in try reply.extent() }
  }
}

extension RedisConnection: GroupConnection {
  /// The holder of the entries that members have given back. It never renews a lease.
  private static let nobody: String = "awaiting-retry"

  func join(_ member: Member) throws(RedisError) {
    try socket.run(call(Scripts.join, for: member))
  }

  func leave(_ member: Member) throws(RedisError) {
    try socket.run(call(Scripts.leave, for: member, Self.nobody))
  }

  func take(for member: Member, reportedGap: Int, waiting: Duration) throws(RedisError) -> Offer {
    var last = EntryID.zero
    try socket.send(call(Scripts.take, for: member, reportedGap))
    let offer = try socket.receive { reply throws(RedisError) -> Offer in
      switch try reply[0].text() {
      case "entry": return .entry(try reply[1].entry(), attempt: try reply[2].integer())
      case "trimmed": return .trimmed(try reply[1].entryID())
      case "gap": return .gap(count: try reply[1].integer(), end: try reply[2].integer())
      case "no group": return .noGroup
      default:
        last = try reply[1].entryID()
        return .nothing
      }
    }
    if case .nothing = offer {
      try socket.run(wait(on: member.stream, after: last, for: waiting), waiting: waiting)
    }
    return offer
  }

  func renew(_ id: EntryID, for member: Member) throws(RedisError) {
    try socket.run(call(Scripts.handOver, for: member, id, member.name, 0))
  }

  /// The entry changes hands with `delay` left of the lease.
  func release(_ id: EntryID, for member: Member, after delay: Duration) throws(RedisError) {
    let used = max(.zero, member.lease - delay).milliseconds
    try socket.run(call(Scripts.handOver, for: member, id, Self.nobody, used))
  }

  func acknowledge(_ id: EntryID, for member: Member) throws(RedisError) {
    try socket.run(["XACK", member.stream, member.group, id])
  }

  func bury(_ entry: Entry, for member: Member, reason: String, maximumLength: Int)
    throws(RedisError)
  {
    var command = Command(
      script: Scripts.bury, keys: [member.stream, member.deadLetterStream], member.group,
      member.name, member.lease.milliseconds, entry.id, maximumLength, "id", entry.eventID,
      "reason", reason)
    if let json = entry.json {
      command.append(Field.json)
      command.append(json)
    }
    try socket.run(command)
  }

  private func call(
    _ script: String, for member: Member, _ arguments: any CustomStringConvertible...
  ) -> Command {
    var command = Command(
      script: script, keys: [member.stream], member.group, member.name, member.lease.milliseconds)
    for argument in arguments { command.append(argument.description) }
    return command
  }
}
