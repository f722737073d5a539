import ShopbellEvents
import ShopbellRedis
import Testing

struct WorkGroupTests {
  struct Bounced: Error {}

  let redis: RedisServer
  let handled = Inbox<Int>()

  init() async throws {
    redis = try await RedisServer("--appendonly", "yes", "--appendfsync", "no")
  }

  private func pendingCount() async throws -> String? {
    try await redis.cli("XPENDING", "favorited", "mail").first
  }

  private func member(lease: Duration = .seconds(240), attempts: Int = 5, at url: String? = nil)
    async throws -> Instance
  {
    try await Instance(url ?? redis.url, shares: false) {
      ($0.lease, $0.maximumAttempts) = (lease, attempts)
    }
  }

  @Test func eachEventGoesToOneMemberOfEachGroup() async throws {
    let (poster, other) = (
      try await Instance(redis.url) { $0.lease = .seconds(240) }, try await member()
    )
    try await poster.send(1...50)
    let audited = Inbox<Int>()
    for instance in [poster, other] { try await instance.work { id, _ in handled.append(id) } }
    try await other.bridge.work(on: Favorited.self, from: "favorited", group: "audit") {
      event, _ in audited.append(event.id)
    }
    try await poster.send(51...100)
    try await handled.wait(count: 100)
    #expect(try await audited.wait(count: 100) == Array(1...100))

    for instance in [poster, other] { await instance.bridge.close() }
    #expect(handled.items.sorted() == Array(1...100))
    #expect(try await pendingCount() == "0")
    #expect(poster.problems.items + other.problems.items == [])
  }

  @Test func whatAKilledMemberHeldGoesToAnotherWithTheSameId() async throws {
    let peer = try await RunningProgram.peer("hang", at: redis.url)
    try await Instance(redis.url).send([7])
    let line = try await peer.lines.first { $0.hasPrefix("took") }
    #expect(try await pendingCount() == "1")
    try await peer.kill()

    let (heir, taken) = (try await member(lease: .milliseconds(200)), Inbox<String>())
    try await heir.work { taken.append("took \($0) as \($1)") }
    #expect(try await taken.wait(count: 1) == [line])
    await heir.bridge.close()
    #expect(try await pendingCount() == "0")
  }

  @Test func anEventThatKillsItsProcessBecomesADeadLetter() async throws {
    for id in [13, 14] { try await redis.add(id) }
    let heir = try await member(lease: .milliseconds(200), attempts: 2)
    for _ in 1...2 {
      // The lease is made to have run out, so that the next process begins with the same event.
      let held = try await redis.cli("XPENDING", "favorited", "mail", "-", "+", "1")
      if held.count == 4 {
        try await redis.cli(
          "XCLAIM", "favorited", "mail", held[1], "0", held[0], "IDLE", "999", "JUSTID")
      }
      let lines = try await RunningProgram.peer("crash", at: redis.url).linesUntilEnd()
      #expect(lines.contains { $0.hasPrefix("took 13") })
    }
    try await heir.work { id, _ in handled.append(id) }
    try await heir.problem(.deadLetter, saying: "by the end of attempt 2")
    #expect(try await handled.wait(count: 1) == [14])
    #expect(try await redis.values(of: "json", in: "favorited:dead:mail") == [#"{"id":13}"#])
  }

  @Test func anEventThatKeepsFailingBecomesADeadLetter() async throws {
    let (worker, trace) = (try await member(lease: .milliseconds(50), attempts: 3), EventTrace())
    worker.center.trace = trace
    try await redis.add(1, at: "5-0")
    try await redis.add(2)
    try await worker.work { id, _ in
      handled.append(id)
      if id == 1 { throw Bounced() }
    }
    try await worker.problem(.deadLetter)
    #expect(try await handled.wait(for: 2).sorted() == [1, 1, 1, 2])
    #expect(worker.problems.items.map(\.code) == [.handlerFailed, .handlerFailed, .deadLetter])
    #expect(trace.entries.count { $0.label == "retry later (threw Bounced)" } == 2)
    #expect(
      try await redis.cli("XRANGE", "favorited:dead:mail", "-", "+").dropFirst() == [
        "id", "5-0", "reason", "attempt 3 at event 5-0 threw Bounced()", "json", #"{"id":1}"#,
      ])
    await worker.bridge.close()
    #expect(try await pendingCount() == "0")
  }

  @Test func anUnreadableEntryBecomesADeadLetterAtOnce() async throws {
    let worker = try await member()
    try await redis.cli("XADD", "favorited", "*", "json", "nonsense")
    try await redis.cli("XADD", "favorited", "*", "no", "json")
    try await redis.add(1)
    try await worker.work { id, _ in handled.append(id) }
    #expect(try await handled.wait(count: 1) == [1])
    #expect(worker.problems.items.map(\.code) == [.unreadableEntry, .unreadableEntry])
    #expect(try await redis.cli("XLEN", "favorited:dead:mail") == ["2"])
  }

  /// A dead member takes the second event later than the slow one took the first. So by the time
  /// the second is reclaimed, the first would have been too, had its lease not been renewed.
  @Test func aSlowHandlerKeepsItsEvent() async throws {
    let (slow, rival) = (try await member(lease: .seconds(3)), try await member(lease: .seconds(3)))
    let reclaimed = Inbox<Int>()
    try await redis.add(1)
    try await slow.work { id, _ in
      handled.append(id)
      try await reclaimed.wait(count: 1)
    }
    try await handled.wait(for: 1)
    try await redis.add(2)
    try await redis.cli("XREADGROUP", "GROUP", "mail", "dead", "STREAMS", "favorited", ">")
    try await rival.work { id, _ in reclaimed.append(id) }
    #expect(try await reclaimed.wait(count: 1) == [2])
    for instance in [slow, rival] { await instance.bridge.close() }
  }

  @Test func lostRepliesCostNoAttemptAndRepeatNoWork() async throws {
    let proxy = try Proxy(to: redis)
    let worker = try await member(attempts: 1, at: proxy.url)
    try await Instance(redis.url).send(1...300)
    try await worker.work { id, _ in handled.append(id) }
    for count in stride(from: 10, to: 300, by: 10) {
      try await handled.wait(count: count)
      proxy.cut()
    }
    #expect(try await handled.wait(for: 300) == Array(1...300))
    #expect(worker.problems.items.allSatisfy { $0.code == .unreachable })
  }

  @Test func workGoesOnAfterRedisIsKilledMidHandler() async throws {
    let (worker, gate) = (try await member(), Inbox<Bool>())
    for id in 1...3 { try await redis.add(id) }
    try await worker.work { id, _ in
      handled.append(id)
      if id == 2 { try await gate.wait(count: 1) }
    }
    try await handled.wait(for: 2)
    try await redis.kill()
    gate.append(true)
    try await redis.restart()
    #expect(try await handled.wait(for: 3) == [1, 2, 3])
    await worker.bridge.close()
  }

  @Test func trimmingThatOvertakesAGroupIsReported() async throws {
    let poster = try await Instance(redis.url) { $0.maximumStreamLength = 2 }
    let (worker, gate) = (try await member(), Inbox<Bool>())
    try await worker.work { id, _ in
      handled.append(id)
      guard id == 1 else { return }
      try await gate.wait(count: 1)
      throw Bounced()
    }
    try await poster.send([1])
    try await handled.wait(for: 1)
    try await poster.send(2...10)
    gate.append(true)

    #expect(try await handled.wait(for: 10) == [1, 9, 10])
    #expect(worker.problems.items.map(\.code) == [.handlerFailed, .gap, .gap])
    try await worker.problem(.gap, saying: "had finished it")
    try await worker.problem(.gap, saying: "up to 7 of the entries")
  }

  @Test func aGroupThatJoinsATrimmedStreamHasNoGap() async throws {
    try await Instance(redis.url) { $0.maximumStreamLength = 2 }.send(1...5)
    let worker = try await member()
    try await worker.work { id, _ in handled.append(id) }
    #expect(try await handled.wait(for: 5) == [4, 5])
    #expect(worker.problems.items == [])
  }

  @Test(arguments: ["DEL favorited", "XGROUP DESTROY favorited mail"])
  func aDeletedGroupIsReportedAndMadeAgain(command: String) async throws {
    let worker = try await member()
    try await worker.work { id, _ in handled.append(id) }
    try await redis.atomically(command, #"XADD favorited * json '{"id":1}'"#)
    #expect(try await handled.wait(count: 1) == [1])
    #expect(worker.problems.items.map(\.code) == [.reset])
  }

  @Test func closingCancelsAHandlerAndHandsItsEventOnWithNoAttemptSpent() async throws {
    let (leaver, heir) = (try await member(attempts: 1), try await member(attempts: 1))
    let taken = Inbox<Int>()
    try await redis.add(1)
    try await leaver.work { id, _ in
      taken.append(id)
      try await Task.sleep(for: .seconds(600))
    }
    try await taken.wait(for: 1)
    try await heir.work { id, _ in handled.append(id) }
    await leaver.bridge.close()
    #expect(try await handled.wait(count: 1) == [1])
    #expect(leaver.problems.items + heir.problems.items == [])
  }

  @Test func closingHandsOnAnEventThatWasStillOnItsWayToTheMember() async throws {
    let proxy = try Proxy(to: redis)
    let leaver = try await member(attempts: 1, at: proxy.url)
    // Redis lists a member once it has taken something.
    try await redis.cli("XADD", "favorited", "*", "json", "nonsense")
    try await leaver.work { _, _ in try await Task.sleep(for: .seconds(600)) }
    try await leaver.problem(.unreadableEntry)
    let name = try await redis.cli("XINFO", "CONSUMERS", "favorited", "mail")[1]
    proxy.silenceOpenConnections()
    // The member is given the event as if by a reply that never came.
    try await redis.atomically(
      #"XADD favorited * json '{"id":1}'"#, "XREADGROUP GROUP mail \(name) STREAMS favorited >")
    await leaver.bridge.close()

    let heir = try await member(attempts: 1)
    try await heir.work { id, _ in handled.append(id) }
    #expect(try await handled.wait(count: 1) == [1])
    #expect(heir.problems.items == [])
  }

  @Test func theTraceShowsTheHandOverAndTheAcknowledgement() async throws {
    let (worker, trace) = (try await member(), EventTrace())
    worker.center.trace = trace
    try await redis.add(1)
    try await worker.work { id, _ in handled.append(id) }
    try await handled.wait(for: 1)
    await worker.bridge.close()
    #expect(
      trace.entries.filter { $0.kind == .told }.map { "\($0.sender): \($0.label)" } == [
        "Redis: Favorited", "mail: acknowledge",
      ])
  }
}
