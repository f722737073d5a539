import ShopbellEvents

/// Carries chosen events between processes, over Redis Streams.
///
/// ```swift
/// struct Favorited: Event, Codable { let id: Int }
///
/// let bridge = try await RedisBridge(center: center, url: "redis://127.0.0.1:6379")
/// try await bridge.share(Favorited.self, as: "favorited")
/// center.post(Favorited(id: 7))  // Other processes hear it too.
/// try await bridge.flush()       // Redis has it.
/// ```
///
/// After a fault it reconnects, and resumes where it was. Keep the bridge for as long as events
/// should travel: freeing it closes it in the background.
public final class RedisBridge: Sendable {
  /// How the bridge stands with Redis.
  public enum State: Sendable, Hashable {
    /// Redis answers.
    case connected
    /// Redis is away or refuses something, and the bridge keeps trying.
    case retrying
    /// The bridge has been closed.
    case closed
  }

  private let center: EventCenter
  private let options: RedisOptions
  private let transport: any Transport
  private let health: Health
  private let parts = Parts()

  /// Connects to Redis 7 or later.
  ///
  /// - Parameters:
  ///   - center: Where shared events are posted and observed.
  ///   - url: `redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]`, or
  ///     `unix://[[USER]:PASSWORD@]/PATH[?db=DATABASE]`. There is no TLS.
  ///   - options: The limits, and where problems go.
  /// - Throws: ``RedisError`` if this first connection fails, or `CancellationError`.
  public init(center: EventCenter, url: String, options: RedisOptions = RedisOptions()) async throws
  {
    try options.validate()
    self.center = center
    self.options = options
    transport = RedisTransport(address: try RedisAddress(url: url), timeout: options.timeout)
    health = Health(center: center, report: options.onProblem)

    let link = makeLink(for: nil)
    try await link.open { connection throws(RedisError) in try connection.ping() }
    try parts.start(Heartbeat(link: link))
  }

  deinit { beginClosing() }

  /// The state of the connection, to read or to observe.
  public var state: DerivedValue<State> { health.state.readOnly }

  /// From now on, appends each posted event of a type to a stream, and posts here each entry that
  /// others append to it.
  ///
  /// Observers hear a local event at once and never again. They hear each other event once, in the
  /// stream's order, on a thread that the bridge keeps for that stream. An entry's field `json` is
  /// the event. Its sender does not travel, nor does its being sticky.
  ///
  /// - Throws: ``RedisError`` if the stream cannot be read now, or the center already shares the
  ///   type or the stream. `CancellationError`.
  public func share<E: Event & Codable>(
    _ type: E.Type, as stream: String, file: StaticString = #fileID, line: UInt = #line
  ) async throws {
    try Self.check(name: stream, of: "stream")
    let link = makeLink(for: stream)
    let extent = try await link.open { connection throws(RedisError) in
      try connection.extent(of: stream)
    }
    let writer = Writer(
      stream: stream, link: makeLink(for: stream), center: center, options: options)
    let reader = Reader<E>(
      stream: stream, start: extent, ownWriter: writer.name, link: link, center: center,
      options: options)
    try parts.start(SharedStream(writer, reader, file: file, line: line))
  }

  /// Joins a group, whose members divide a stream's events among them.
  ///
  /// ```swift
  /// try await bridge.work(on: Ordered.self, from: "orders", group: "receipts") { order, id in
  ///   try await mailer.send(order.receipt, idempotencyKey: id)
  /// }
  /// ```
  ///
  /// Each event goes to one member at least once, and is acknowledged when `handler` returns. Its
  /// `id` is the same in each attempt. When ``RedisOptions/maximumAttempts`` attempts have thrown or
  /// died, it moves to the stream `STREAM:dead:GROUP`. A new group begins with the oldest entry.
  ///
  /// Each call adds a member, which handles one event at a time until the bridge closes.
  ///
  /// - Throws: ``RedisError`` if the group cannot be joined now, or `CancellationError`.
  public func work<E: Event & Decodable>(
    on type: E.Type, from stream: String, group: String,
    handler: @escaping @Sendable (_ event: E, _ id: String) async throws -> Void
  ) async throws {
    try Self.check(name: stream, of: "stream")
    try Self.check(name: group, of: "group")
    let member = Member(stream: stream, group: group, name: .randomName(), lease: options.lease)
    let link = makeLink(for: stream)
    try await link.open { connection throws(RedisError) in try connection.join(member) }
    try parts.start(
      Worker(member: member, link: link, center: center, options: options, handler: handler))
  }

  /// Returns once Redis has every shared event that was posted before this call.
  ///
  /// It waits while the bridge reconnects. If it is cancelled or times out, the events are still
  /// sent later.
  ///
  /// - Throws: ``RedisError`` if `timeout` passes, or the bridge is closed, or an event has been
  ///   dropped that no earlier flush told of. `CancellationError`.
  public func flush(timeout: Duration = .seconds(30)) async throws {
    let deadline = ContinuousClock.now + min(max(timeout, .zero), .century)
    let flushes = try parts.running().compactMap { $0.writer?.beginFlush() }
    for flush in flushes { try await flush.wait(until: deadline) }
  }

  /// Stops sharing and working, and disconnects.
  ///
  /// It cancels the work handlers that are running, and gives them and the unsent events up to
  /// ``RedisOptions/timeout`` to finish. Events that Redis has not confirmed by then are reported.
  /// The event of a handler that then throws goes to another member, and that attempt is not counted.
  /// A handler that runs on keeps its event until it ends. One that calls this waits the whole timeout.
  public func close() async { await beginClosing().value }

  @discardableResult
  private func beginClosing() -> Task<Void, Never> {
    health.close()
    return parts.close(by: .now + options.timeout)
  }

  private func makeLink(for stream: String?) -> Link {
    Link(stream: stream, transport: transport, health: health)
  }

  private static func check(name: String, of kind: String) throws(RedisError) {
    guard (1...256).contains(name.utf8.count) else {
      throw RedisError(.invalidArgument, "the name of a \(kind) must have 1 to 256 bytes")
    }
  }
}
