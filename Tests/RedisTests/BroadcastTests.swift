import Foundation
import ShopbellEvents
import ShopbellRedis
import Testing

struct BroadcastTests {
  struct Note: Event, Codable { var text = "", weight = 0.0 }

  let redis: RedisServer

  init() async throws { redis = try await RedisServer() }

  @Test func thePosterHearsAtOnceAndOthersHearOnceInOrder() async throws {
    try await redis.add(-1)
    let (poster, other) = (try await Instance(redis.url), try await Instance(redis.url))
    poster.post(1...1200)
    #expect(poster.heard.items == Array(1...1200))
    try await poster.bridge.flush(timeout: .seconds(600))
    try await redis.add(1201)

    #expect(try await other.heard.wait(for: 1201) == Array(1...1201))
    #expect(try await poster.heard.wait(for: 1201) == Array(1...1201))
    try await other.bridge.flush()
    #expect(try await redis.cli("XLEN", "favorited") == ["1202"])
    #expect(poster.problems.items + other.problems.items == [])
  }

  @Test func aStickyEventFromBeforeTheSharingStaysAtHome() async throws {
    let poster = try await Instance(redis.url, shares: false)
    poster.center.postSticky(Favorited(id: 1))
    try await poster.bridge.share(Favorited.self, as: "favorited")
    poster.center.postSticky(Favorited(id: 2))
    try await poster.send([])
    #expect(try await redis.values(of: "json", in: "favorited") == [#"{"id":2}"#])
  }

  @Test func anotherLanguageReadsTheFieldJSON() async throws {
    try await Instance(redis.url).send([7])
    #expect(try await redis.values(of: "json", in: "favorited") == [#"{"id":7}"#])
  }

  @Test func whatAHandlerOfARemoteEventPostsTravelsToo() async throws {
    let (first, second) = (try await Instance(redis.url), try await Instance(redis.url))
    let token = second.center.observe(Favorited.self) { [center = second.center] event in
      if event.id == 1 { center.post(Favorited(id: 2)) }
    }
    defer { token.cancel() }
    first.post([1])
    #expect(try await first.heard.wait(for: 2) == [1, 2])
    #expect(try await second.heard.wait(for: 2) == [1, 2])
  }

  @Test func postsFromManyThreadsKeepEachThreadsOrder() async throws {
    let (poster, other) = (try await Instance(redis.url), try await Instance(redis.url))
    try await withThrowingDiscardingTaskGroup { group in
      for start in 0..<4 {
        group.addTask { try await poster.send(stride(from: start, to: 2000, by: 4)) }
      }
    }
    let heard = try await other.heard.wait(count: 2000)
    for start in 0..<4 {
      #expect(heard.filter { $0 % 4 == start } == Array(stride(from: start, to: 2000, by: 4)))
    }
  }

  /// A reader passes over its own long batches unread, which must cost it none of the others' events.
  @Test func twoBusyInstancesHearAllOfEachOther() async throws {
    let instances = [try await Instance(redis.url), try await Instance(redis.url)]
    // All entries then have one time in their ids, so only the sequence divides two batches.
    try await redis.add(-1, at: "99999999999999-0")
    try await withThrowingDiscardingTaskGroup { group in
      for (side, instance) in instances.enumerated() {
        group.addTask { try await instance.send(stride(from: side, to: 8000, by: 2)) }
      }
    }
    try await redis.add(8000)
    for instance in instances {
      #expect(try await instance.heard.wait { $0.last == 8000 }.sorted() == Array(-1...8000))
      #expect(instance.problems.items == [])
    }
  }

  @Test func unreadableEntriesAreReportedAndSkipped() async throws {
    let reader = try await Instance(redis.url) { $0.maximumEventSize = 2000 }
    let deep = String(repeating: "[", count: 1999)
    for json in ["", "\u{1B}[2J", #"{"id":"7"}"#, deep, String(repeating: " ", count: 2001)] {
      try await redis.cli("XADD", "favorited", "*", "json", json)
    }
    try await redis.cli("XADD", "favorited", "*", "other", "json")
    try await redis.cli("XADD", "favorited", "*", "shopbell-id", ":", "json", #"{"id":1,"new":2}"#)

    #expect(try await reader.heard.wait(count: 1) == [1])
    let problems = reader.problems.items
    try #require(problems.map(\.code) == Array(repeating: .unreadableEntry, count: 6))
    #expect(problems.allSatisfy { $0.stream == "favorited" && !"\($0)".contains("\u{1B}") })
    #expect("\(problems[4])".hasSuffix("has 2001 bytes, and the limit is 2000"))
    #expect("\(problems[5])".hasSuffix(#"has no field "json""#))
  }

  @Test func anEventThatCannotBeSentIsReportedAndFailsOneFlush() async throws {
    let poster = try await Instance(redis.url) { $0.maximumEventSize = 50 }
    try await poster.bridge.share(Note.self, as: "notes \r\n*1")
    poster.center.post(Note(weight: .nan))
    poster.center.post(Note(text: String(repeating: "x", count: 50)))
    poster.center.post(Note())
    #expect(poster.problems.items.map(\.code) == [.dropped, .dropped])

    let error = try await failure { try await poster.bridge.flush(timeout: .seconds(600)) }
    #expect(error.code == .dropped && "\(error)".contains("2 of the events"))
    try await poster.bridge.flush()
    #expect(try await redis.cli("XLEN", "notes \r\n*1") == ["1"])
  }

  @Test func trimmingThatOvertakesAReaderIsReportedWithItsCount() async throws {
    let reader = try await Instance(redis.url)
    let gate = DispatchSemaphore(value: 0)
    let token = reader.center.observe(Favorited.self) { if $0.id == 1 { gate.wait() } }
    defer { token.cancel() }
    let poster = try await Instance(redis.url) { $0.maximumStreamLength = 10 }
    try await poster.send([1])
    try await reader.heard.wait(for: 1)
    try await poster.send(2...100)
    gate.signal()

    #expect(try await reader.heard.wait(for: 100) == [1] + (91...100))
    #expect(
      reader.problems.items.map(\.description) == [
        "favorited: 89 of the entries were trimmed before this process read them"
      ])
    #expect(try await redis.cli("XLEN", "favorited") == ["10"])
  }

  @Test func aGapAfterItsOwnLongBatchesIsCountedExactly() async throws {
    let reader = try await Instance(redis.url)
    let gate = DispatchSemaphore(value: 0)
    let token = reader.center.observe(Favorited.self) { if $0.id < 0 { gate.wait() } }
    defer { token.cancel() }
    // The reader is held up, so that it never reaches the stream's end, where it would count anew.
    try await redis.add(-1)
    try await reader.heard.wait(for: -1)
    try await reader.send(1...5000)
    try await redis.add(-2)
    try await Instance(redis.url).send(10_001...10_300)
    gate.signal()
    try await reader.heard.wait { $0.last == -2 }
    try await redis.cli("XTRIM", "favorited", "MAXLEN", "1")
    gate.signal()

    let heard = try await reader.heard.wait { $0.last == 10_300 }
    let missedCount = 300 - heard.count { $0 > 10_000 }
    #expect(reader.problems.items.map(\.code) == [.gap])
    #expect(reader.problems.items.allSatisfy { "\($0)".hasPrefix("favorited: \(missedCount) of") })
  }

  @Test func trimmingBehindAReaderIsNoGap() async throws {
    let reader = try await Instance(redis.url)
    let poster = try await Instance(redis.url) { $0.maximumStreamLength = 1 }
    for id in 1...5 {
      try await poster.send([id])
      try await reader.heard.wait(for: id)
    }
    #expect(reader.problems.items == [])
  }

  @Test func readingWaitsForASlowAsyncObserver() async throws {
    let (poster, reader) = (try await Instance(redis.url), try await Instance(redis.url))
    let (gate, handled) = (Inbox<Bool>(), Inbox<Int>())
    let token = reader.center.observeAsync(Favorited.self) { event in
      if event.id == 1 { try await gate.wait(count: 1) }
      handled.append(event.id)
    }
    defer { token.cancel() }
    try await poster.send(1...5000)
    try await reader.heard.wait(count: 4097)
    #expect(try await redis.cli("XLEN", "favorited") == ["5000"])
    #expect(reader.heard.items.count == 4097)
    gate.append(true)
    #expect(try await handled.wait(count: 5000) == Array(1...5000))
  }

  @Test func theTraceShowsBothSidesOfTheHop() async throws {
    let (poster, other) = (try await Instance(redis.url), try await Instance(redis.url))
    let (sent, received) = (EventTrace(), EventTrace())
    (poster.center.trace, other.center.trace) = (sent, received)
    try await poster.send([7])
    try await other.heard.wait(for: 7)

    #expect(sent.entries.contains { $0.label == "Favorited" && $0.receiver == "RedisBridge" })
    #expect(sent.entries.contains { $0.label == "append 1 to favorited" && $0.receiver == "Redis" })
    #expect(received.entries.contains { $0.label == "Favorited" && $0.sender == "Redis" })
  }

  @Test func aCenterSharesATypeOrAStreamOnlyOnce() async throws {
    let instance = try await Instance(redis.url)
    let second = try await RedisBridge(center: instance.center, url: redis.url)
    let refusals = [
      try await failure { try await second.share(Favorited.self, as: "other") },
      try await failure { try await instance.bridge.share(Note.self, as: "favorited") },
      try await failure { try await instance.bridge.share(Note.self, as: "") },
    ]
    #expect(refusals.allSatisfy { $0.code == .invalidArgument })
    await instance.bridge.close()
    try await second.share(Favorited.self, as: "favorited")
  }

  @Test func closingSendsWhatWasPostedAndThenNothing() async throws {
    let poster = try await Instance(redis.url)
    poster.post(1...1000)
    await poster.bridge.close()
    poster.post([1001])

    #expect(try await redis.cli("XLEN", "favorited") == ["1000"])
    #expect(poster.states.items == [.connected, .closed] && poster.problems.items == [])
    #expect(try await failure { try await poster.bridge.flush() }.code == .closed)
    #expect(try await failure { try await poster.bridge.share(Note.self, as: "a") }.code == .closed)
    await poster.bridge.close()
  }

  @Test func aFreedBridgeStopsObservingAndStillSendsWhatItHad() async throws {
    let (center, other) = (EventCenter(), try await Instance(redis.url))
    var options = RedisOptions()
    options.timeout = .seconds(600)
    var bridge: RedisBridge? = try await RedisBridge(
      center: center, url: redis.url, options: options)
    try await bridge?.share(Favorited.self, as: "favorited")
    center.post(Favorited(id: 1))
    bridge = nil
    #expect(center.observers.isEmpty)
    #expect(try await other.heard.wait(count: 1) == [1])
  }
}
