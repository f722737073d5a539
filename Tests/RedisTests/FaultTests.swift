import Foundation
import ShopbellEvents
import ShopbellRedis
import Testing

/// Broadcasts, while the network and Redis fail.
struct FaultTests {
  @Test func aWriteWhoseReplyWasLostIsAppendedOnce() async throws {
    let redis = try await RedisServer()
    let proxy = try Proxy(to: redis)
    let (poster, other) = (try await Instance(proxy.url), try await Instance(redis.url))
    proxy.dropReplies()
    poster.post([1])
    try await other.heard.wait(for: 1)
    poster.post([2])
    proxy.cut()
    try await poster.send([3])

    #expect(try await other.heard.wait(for: 3) == [1, 2, 3])
    #expect(try await redis.cli("XLEN", "favorited") == ["3"])
  }

  @Test func aWriteThatArrivesAfterItsRetryIsNotAppended() async throws {
    let redis = try await RedisServer()
    let proxy = try Proxy(to: redis)
    let poster = try await Instance(proxy.url) { $0.timeout = .seconds(4) }
    proxy.holdNextCommit()
    try await poster.send([1])
    try await proxy.releaseCommit()
    #expect(try await redis.cli("XLEN", "favorited") == ["1"])
  }

  @Test func aWriteThatRedisForgotIsNotHeardTwice() async throws {
    let redis = try await RedisServer()
    let proxy = try Proxy(to: redis)
    let (poster, other) = (try await Instance(proxy.url), try await Instance(redis.url))
    proxy.dropReplies()
    poster.post([1])
    try await other.heard.wait(for: 1)
    try await redis.restart()
    proxy.cut()
    try await poster.send([2])

    #expect(try await redis.cli("XLEN", "favorited") == ["2"])
    #expect(try await other.heard.wait(for: 2) == [1, 2])
    try await other.problem(.reset)
  }

  @Test func anotherProcessHearsAllOnceThoughConnectionsAreCutUnderLoad() async throws {
    let redis = try await RedisServer()
    let proxy = try Proxy(to: redis)
    let peer = try await RunningProgram.peer("listen", at: proxy.url)
    let poster = try await Instance(proxy.url)
    for round in 0..<10 {
      poster.post(round * 1000..<(round + 1) * 1000)
      try await peer.lines.wait { $0.count > round * 1000 + 1 }
      proxy.cut()
    }
    try await poster.send([10_000])

    let lines = try await peer.lines.wait { $0.last == "heard 10000" }
    #expect(lines == ["ready"] + (0...10_000).map { "heard \($0)" })
    #expect(try await redis.cli("XLEN", "favorited") == ["10001"])
    #expect(poster.heard.items == Array(0...10_000))
  }

  @Test func anotherProcessHearsAllOnceThoughRedisIsKilledUnderLoad() async throws {
    let redis = try await RedisServer("--appendonly", "yes", "--appendfsync", "always")
    let peer = try await RunningProgram.peer("listen", at: redis.url)
    let poster = try await Instance(redis.url)
    for round in 0..<3 {
      try await poster.send(round * 2000..<round * 2000 + 500)
      poster.post(round * 2000 + 500..<round * 2000 + 1500)
      try await redis.kill()
      poster.post(round * 2000 + 1500..<round * 2000 + 2000)
      try await redis.restart()
    }
    try await poster.send([6000])

    let lines = try await peer.lines.wait { $0.last == "heard 6000" }
    #expect(lines == ["ready"] + (0...6000).map { "heard \($0)" })
    // Redis drops a transaction that the kill tore, and may bring part of it back a restart later.
    let stored = Set(try await redis.values(of: "json", in: "favorited"))
    #expect(stored == Set((0...6000).map { #"{"id":\#($0)}"# }))
    #expect(poster.problems.items.allSatisfy { [.unreachable, .refused].contains($0.code) })
  }

  @Test func anEntryThatRedisHoldsTwiceIsHeardOnceAndWorkedUnderOneId() async throws {
    let redis = try await RedisServer()
    let (instance, ids) = (try await Instance(redis.url), Inbox<String>())
    try await instance.work { ids.append($1) }
    try await Instance(redis.url).send([1])
    let fields = try await redis.cli("XRANGE", "favorited", "-", "+").dropFirst()
    try await redis.cli(["XADD", "favorited", "*"] + fields)
    try await redis.add(2)

    #expect(try await instance.heard.wait(for: 2) == [1, 2])
    #expect(Set(try await ids.wait(count: 2).prefix(2)).count == 1)
  }

  @Test func theStateFollowsRedisEvenWhenNothingIsShared() async throws {
    let redis = try await RedisServer()
    let instance = try await Instance(redis.url, shares: false)
    try await redis.kill()
    try await instance.states.wait(for: .retrying)
    try await redis.restart()
    #expect(try await instance.states.wait(count: 3) == [.connected, .retrying, .connected])
    try await instance.problem(.unreachable, saying: "127.0.0.1:\(redis.port)")
  }

  @Test func anIdleConnectionThatRedisClosedIsNoFault() async throws {
    let redis = try await RedisServer()
    let instance = try await Instance(redis.url)
    try await instance.send([1])
    let writer = try #require(await redis.cli("CLIENT", "LIST").first { $0.contains("cmd=exec") })
    let id = writer.dropFirst("id=".count).prefix(while: \.isNumber)
    #expect(try await redis.cli("CLIENT", "KILL", "ID", String(id)) == ["1"])
    try await instance.send([2])
    #expect(instance.problems.items == [] && instance.states.items == [.connected])
  }

  @Test func aConnectionThatFallsSilentIsReplaced() async throws {
    let redis = try await RedisServer()
    let proxy = try Proxy(to: redis)
    let instance = try await Instance(proxy.url) { $0.timeout = .seconds(4) }
    try await instance.send([1])
    proxy.silenceOpenConnections()
    try await instance.send([2])
    try await redis.add(3)

    #expect(try await instance.heard.wait(for: 3) == [1, 2, 3])
    #expect(try await redis.cli("XLEN", "favorited") == ["3"])
    try await instance.problem(.unreachable, saying: "no answer")
  }

  @Test(arguments: ["1-1", "*"])
  func aNewStreamOfTheSameNameIsReadFromItsStart(place: String) async throws {
    let redis = try await RedisServer()
    let reader = try await Instance(redis.url)
    try await redis.add(1, at: "99999999999999-0")
    try await reader.heard.wait(for: 1)
    try await redis.atomically("DEL favorited", #"XADD favorited \#(place) json '{"id":2}'"#)
    try await redis.add(3, at: "99999999999999-1")

    #expect(try await reader.heard.wait(for: 3) == [1, 2, 3])
    #expect(reader.problems.items.map(\.code) == [.reset])
  }

  @Test func aRestartFromAnOldSnapshotRepeatsNothing() async throws {
    let redis = try await RedisServer()
    let reader = try await Instance(redis.url)
    try await redis.add(1, at: "1-0")
    try await redis.cli("SAVE")
    try await redis.add(2, at: "9-0")
    try await reader.heard.wait(for: 2)
    try await redis.restart()
    try await reader.problem(.reset, saying: "earlier state")
    try await redis.add(3, at: "2-0")
    #expect(try await reader.heard.wait(for: 3) == [1, 2, 3])
  }

  @Test(arguments: [
    ("OOM", "CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
    ("NOREPLICAS", "CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"),
    ("WRONGTYPE", "SET favorited text", "DEL favorited"),
    ("NOPERM", "ACL SETUSER default -xadd", "ACL SETUSER default +xadd"),
    ("NOPERM", "ACL SETUSER default -xtrim", "ACL SETUSER default +xtrim"),
    ("NOPERM", "ACL SETUSER default -set", "ACL SETUSER default +set"),
    ("exhausted", "XADD favorited \(UInt64.max)-\(UInt64.max) a b", "DEL favorited"),
  ])
  func aRefusedWriteIsReportedAndSentLater(word: String, fault: String, cure: String) async throws {
    let redis = try await RedisServer()
    let poster = try await Instance(redis.url)
    try await redis.cli(fault.components(separatedBy: " "))
    poster.post(1...3)
    try await poster.problems.first { $0.stream == "favorited" && "\($0)".contains(word) }
    try await poster.states.wait(for: .retrying)
    try await redis.cli(cure.components(separatedBy: " "))
    try await poster.send([4])
    #expect(
      try await redis.values(of: "json", in: "favorited") == (1...4).map { #"{"id":\#($0)}"# })
  }

  @Test func readersAndGroupsGoOnWhileRedisIsFull() async throws {
    let redis = try await RedisServer()
    let (instance, handled) = (try await Instance(redis.url), Inbox<Int>())
    try await instance.work { id, _ in handled.append(id) }
    try await redis.atomically(#"XADD favorited * json '{"id":1}'"#, "CONFIG SET maxmemory 1")
    #expect(try await instance.heard.wait(count: 1) == [1])
    #expect(try await handled.wait(count: 1) == [1])
    await instance.bridge.close()
    #expect(try await redis.cli("XPENDING", "favorited", "mail").first == "0")
  }

  @Test func aWriteToAReplicaWaitsUntilItIsPromoted() async throws {
    let (primary, redis) = (
      try await RedisServer("--repl-diskless-sync-delay", "600"), try await RedisServer()
    )
    let poster = try await Instance(redis.url)
    try await redis.cli("REPLICAOF", "127.0.0.1", "\(primary.port)")
    poster.post([1])
    try await poster.problem(.refused, saying: "READONLY")
    try await redis.cli("REPLICAOF", "NO", "ONE")
    try await poster.send([2])
    #expect(try await redis.cli("XLEN", "favorited") == ["2"])
    try await primary.kill()
  }

  @Test func withRedisAwayAFlushTimesOutOrIsCancelledAndLosesNothing() async throws {
    let redis = try await RedisServer()
    let poster = try await Instance(redis.url)
    try await redis.kill()
    poster.post([1])
    let error = try await failure { try await poster.bridge.flush(timeout: .milliseconds(1)) }
    #expect(error.code == .timedOut)
    let flush = Task { try await poster.bridge.flush(timeout: .seconds(Int.max)) }
    flush.cancel()
    await #expect(throws: CancellationError.self) { try await flush.value }

    try await redis.restart()
    try await poster.send([2])
    #expect(try await redis.cli("XLEN", "favorited") == ["2"])
  }

  @Test func aFullBufferDropsNewEventsAndSaysHowMany() async throws {
    let redis = try await RedisServer()
    let poster = try await Instance(redis.url) { $0.maximumBufferSize = 3 * (64 + 8) }
    try await redis.kill()
    poster.post(1...9)
    #expect(poster.heard.items == Array(1...9))
    #expect(poster.problems.items.count { $0.code == .dropped } == 1)

    try await redis.restart()
    #expect(try await failure { try await poster.send([]) }.code == .dropped)
    try await poster.problem(.dropped, saying: "dropped 6 of the events")
    #expect(
      try await redis.values(of: "json", in: "favorited") == (1...3).map { #"{"id":\#($0)}"# })
  }

  @Test func closingWithRedisAwayReportsWhatWasNotSent() async throws {
    let redis = try await RedisServer()
    let poster = try await Instance(redis.url) { $0.timeout = .seconds(4) }
    try await redis.kill()
    poster.post(1...3)
    let flush = Task { try await poster.send([]) }
    await poster.bridge.close()
    try await poster.problem(.dropped, saying: "confirmed 3 of its events")
    #expect(try await failure { try await flush.value }.code == .closed)
  }
}
