/// Appends a batch exactly once, however often it is tried.
///
/// One transaction adds the entries and moves the writer's mark, a key that holds the last number
/// appended. It watches the mark, so of two attempts under way only one can succeed. A script would
/// be shorter, but Redis takes twice as long over it.
struct BatchAppend {
  let socket: RedisSocket
  let batch: Batch
  let stream: String
  let maximumLength: Int

  private var mark: String { "\(stream):writer:\(batch.writer)" }

  func run() throws(RedisError) {
    while try watchMark() < batch.lastNumber {
      if try commit() { return }
    }
    try socket.run(["UNWATCH"])
  }

  private func watchMark() throws(RedisError) -> Int {
    // XLEN refuses a key of another type. The transaction would not: it would move the mark.
    try socket.send(["XLEN", stream], ["WATCH", mark], ["GET", mark])
    try socket.skipReplies(2)
    return try socket.receive { reply throws(RedisError) in
      reply.isNil ? 0 : Int(try reply.text()) ?? 0
    }
  }

  /// Returns `false` if the mark was changed meanwhile, and so nothing was done.
  private func commit() throws(RedisError) -> Bool {
    let closing: [Command] = [
      moveMark(to: batch.lastNumber), ["XTRIM", stream, "MAXLEN", maximumLength], ["EXEC"],
    ]
    var bytes: [UInt8] = []
    bytes.reserveCapacity(batch.size + batch.count * (stream.utf8.count + 100))
    (["MULTI"] as Command).write(to: &bytes)
    writeEntries(to: &bytes)
    for command in closing { command.write(to: &bytes) }
    try socket.send(written: bytes)
    try socket.skipReplies(batch.count + closing.count)

    let (isDone, failure) = try socket.receive { reply throws(RedisError) in
      reply.isNil ? (false, nil) : (true, try reply[0].failure)
    }
    guard let failure else { return isDone }
    try socket.run(moveMark(to: batch.firstNumber - 1))
    throw failure
  }

  private func moveMark(to number: Int) -> Command { ["SET", mark, number, "EX", 24 * 60 * 60] }

  /// This runs for each event, so what they share is written once, and copied.
  private func writeEntries(to bytes: inout [UInt8]) {
    var (start, originField) = ([UInt8](), [UInt8]())
    (["XADD", stream, "*", Field.json] as Command).write(to: &start, followedBy: 3)
    originField.appendWord(Field.origin.utf8)
    var originText = Array("\(batch.writer):".utf8)
    let writerLength = originText.count
    batch.forEachEvent { json, origin in
      originText.removeLast(originText.count - writerLength)
      originText.appendDigits(of: origin.number)
      originText.append(UInt8(ascii: ":"))
      originText.appendDigits(of: origin.following)

      bytes += start
      bytes.appendWord(json)
      bytes += originField
      bytes.appendWord(originText)
    }
  }
}
