import ShopbellEvents
import ShopbellRedis
import Testing

struct Favorited: Event, Codable { let id: Int }

/// One instance of a backend: a center, its bridge, and what they have heard and reported.
struct Instance {
  let center = EventCenter()
  let bridge: RedisBridge
  let heard = Inbox<Int>()
  let problems = Inbox<RedisError>()
  let states = Inbox<RedisBridge.State>()
  private let tokens: [EventToken]

  init(_ url: String, shares: Bool = true, configure: (inout RedisOptions) -> Void = { _ in })
    async throws
  {
    var options = RedisOptions()
    options.timeout = .seconds(120)
    options.onProblem = problems.append
    configure(&options)
    bridge = try await RedisBridge(center: center, url: url, options: options)
    tokens = [
      center.observe(Favorited.self) { [heard] in heard.append($0.id) },
      bridge.state.observe { [states] in states.append($0) },
    ]
    if shares { try await bridge.share(Favorited.self, as: "favorited") }
  }

  func post(_ ids: some Sequence<Int>) { for id in ids { center.post(Favorited(id: id)) } }

  func send(_ ids: some Sequence<Int>) async throws {
    post(ids)
    try await bridge.flush(timeout: .seconds(600))
  }

  /// Joins the group "mail".
  func work(_ handler: @escaping @Sendable (Int, String) async throws -> Void) async throws {
    try await bridge.work(on: Favorited.self, from: "favorited", group: "mail") {
      try await handler($0.id, $1)
    }
  }

  @discardableResult
  func problem(_ code: RedisError.Code, saying text: String = "") async throws -> RedisError {
    try await problems.first { $0.code == code && (text.isEmpty || $0.description.contains(text)) }
  }
}

/// The error that `body` must throw.
func failure(
  sourceLocation: SourceLocation = #_sourceLocation, of body: () async throws -> Void
) async throws -> RedisError {
  try await #require(throws: RedisError.self, sourceLocation: sourceLocation) { try await body() }
}
