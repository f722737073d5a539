import ShopbellEvents

/// Joins a center to a stream in both directions.
struct SharedStream<E: Event & Codable>: Part {
  private let outgoing: Writer
  private let incoming: Reader<E>
  private let claim: Claim
  private let token: EventToken
  private let site: (file: StaticString, line: UInt)

  init(_ writer: Writer, _ reader: Reader<E>, file: StaticString, line: UInt) throws(RedisError) {
    (outgoing, incoming, site) = (writer, reader, (file, line))
    claim = try Claim(E.self, as: reader.stream, in: reader.center)
    // First among the observers, so that one who waits for a flush is not ahead of the event.
    token = reader.center.observeLaterPosts(
      of: E.self, priority: .max, named: "RedisBridge", file: file, line: line, handler: writer.send
    )
  }

  var writer: Writer? { outgoing }

  func start() {
    let sender = Redis()
    outgoing.start()
    incoming.start { event in
      incoming.center.post(event, from: sender, skipping: token, file: site.file, line: site.line)
    }
  }

  func stop() {
    token.cancel()
    incoming.link.stop()
    claim.release()
  }

  func finish(by deadline: ContinuousClock.Instant) async {
    await outgoing.finish(by: deadline)
    await incoming.link.waitForEnd(until: deadline)
  }
}

/// The sender of the events that come from other processes. A trace shows its name.
private final class Redis: Sendable {}
