// Another process on the stream "favorited", for tests to talk to and to kill.
// Usage: RedisPeer URL listen|hang|crash.

import Foundation
import ShopbellEvents
import ShopbellRedis

struct Favorited: Event, Codable { let id: Int }

func say(_ line: String) { FileHandle.standardOutput.write(Data("\(line)\n".utf8)) }

let (url, role) = (CommandLine.arguments[1], CommandLine.arguments[2])
var options = RedisOptions()
(options.lease, options.maximumAttempts) = (.milliseconds(200), 2)
options.onProblem = { _ in }
let center = EventCenter()
let bridge = try await RedisBridge(center: center, url: url, options: options)
let token = center.observe(Favorited.self) { say("heard \($0.id)") }

if role == "listen" {
  try await bridge.share(Favorited.self, as: "favorited")
} else {
  try await bridge.work(on: Favorited.self, from: "favorited", group: "mail") { [role] event, id in
    say("took \(event.id) as \(id)")
    if role == "crash" { kill(getpid(), SIGKILL) }
    try await Task.sleep(for: .seconds(600))
  }
}
say("ready")
try await Task.sleep(for: .seconds(3600))
