import ShopbellEvents
import ShopbellRedis

struct Favorited: Event, Codable {
  let id: Int
  var name = "Sunrise over the dunes"
}

/// A center whose bridge shares `Favorited`.
struct Instance {
  let center = EventCenter()
  let bridge: RedisBridge

  init(_ url: String) async throws {
    var options = RedisOptions()
    options.onProblem = { fatalError("The measurement is void: \($0)") }
    bridge = try await RedisBridge(center: center, url: url, options: options)
    try await bridge.share(Favorited.self, as: "favorited")
  }

  /// Posts as fast as one thread can, and returns once Redis has all.
  func send(_ ids: Range<Int>) async throws {
    for id in ids { center.post(Favorited(id: id)) }
    try await bridge.flush()
  }

  /// Returns once this instance has heard the last of the events that `sender` now sends.
  func hear(_ ids: Range<Int>, from sender: Instance) async throws {
    let (last, heard) = AsyncStream<Void>.makeStream()
    let token = center.observe(Favorited.self) { if $0.id == ids.last { heard.finish() } }
    try await sender.send(ids)
    for await _ in last {}
    token.cancel()
  }
}
