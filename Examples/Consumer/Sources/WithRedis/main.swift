import Foundation
import ShopbellEvents
import ShopbellRedis

struct Favorited: Event, Codable { let id: Int }

let url = ProcessInfo.processInfo.environment["REDIS_URL"] ?? ""
let center = EventCenter()
let bridge = try await RedisBridge(center: center, url: url)
try await bridge.share(Favorited.self, as: "favorited")
center.post(Favorited(id: 7))
try await bridge.flush()
print("Redis has the event")
