import ShopbellEvents
import Testing

@Suite(.timeLimit(.minutes(10))) struct AsyncHandlerTests {
  enum Request { @TaskLocal static var id = 0 }

  let center = EventCenter()
  let clock = SteppedClock()
  let log = Log<Int>()
  let tokens = TokenBag()

  /// Logs each value as its call starts, and its negative as the call ends a second later.
  func observeSlowly(_ policy: HandlerPolicy) {
    center.observeAsync(Ping.self, policy: policy) { [log, clock] ping in
      log.add(ping.value)
      try await clock.sleep(for: .seconds(1))
      log.add(-ping.value)
    }.store(in: tokens)
  }

  @Test func settlingInsideAHandlerDoesNotWaitForItself() async {
    let token = center.observeAsync(Ping.self) { [center, log] ping in
      await center.settle()
      log.add(ping.value)
    }
    center.post(Ping(value: 1))
    await center.settle()
    token.cancel()
    #expect(log.values == [1])
  }

  @Test func callsRunOneAtATimeInOrder() async {
    center.observeAsync(Ping.self) { [log] ping in
      log.add(ping.value)
      if ping.value.isMultiple(of: 7) { await Task.yield() }
      if ping.value.isMultiple(of: 11) { await MainActor.run {} }
      log.add(ping.value)
    }.store(in: tokens)
    for value in 0..<2000 { center.ping(value) }
    await center.settle()
    #expect(log.values == (0..<2000).flatMap { [$0, $0] })
  }

  @Test func advancingLetsEachCallReachItsTimer() async {
    observeSlowly(.inOrder)
    center.ping(1, 2, 3)
    await clock.advance(by: .seconds(2))
    #expect(log.values == [1, -1, 2, -2, 3])
  }

  @Test func advancingFollowsAHandlerThroughAnyNumberOfSuspensions() async {
    center.observeAsync(Ping.self) { [log, clock] ping in
      for _ in 0..<2000 { await Task.yield() }
      try await clock.sleep(for: .seconds(1))
      log.add(ping.value)
    }.store(in: tokens)
    center.ping(1)
    await clock.advance(by: .seconds(1))
    #expect(log.values == [1])
  }

  @Test func advancingDoesNotWaitForAHandlerThatAwaitsSomethingElse() async {
    let replies = center.stream(of: Pong.self)
    center.observeAsync(Ping.self) { [log] _ in
      for await pong in replies.prefix(1) { log.add(pong.value) }
    }.store(in: tokens)
    center.ping(1)
    await clock.advance(by: .seconds(1))
    center.post(Pong(value: 5))
    await center.settle()
    #expect(log.values == [5])
  }

  @Test func theLatestCancelsTheEarlierAndThatIsNoFailure() async {
    center.onFailure = { Issue.record($0.error) }
    observeSlowly(.latestWins)
    center.ping(1)
    await center.settle()
    center.ping(2)
    await clock.advance(by: .seconds(1))
    #expect(log.values == [1, 2, -2])
  }

  @Test func atMostSoManyRunAtOnce() async {
    observeSlowly(.atMost(2))
    center.ping(1, 2, 3, 4, 5)
    await center.settle()
    #expect(log.values.sorted() == [1, 2])
    await clock.advance(by: .seconds(1))
    #expect(log.values.sorted() == [-2, -1, 1, 2, 3, 4])
  }

  @Test(arguments: [
    (EventBuffering.oldest(2), [1, 2, 3], [4, 5]), (.newest(2), [1, 4, 5], [2, 3]),
  ])
  func aFullQueueDropsByItsPolicy(buffering: EventBuffering, kept: [Int], dropped: [Int]) async {
    let trace = EventTrace()
    center.trace = trace
    observeSlowly(.inOrder(buffering: buffering))
    center.ping(1, 2, 3, 4, 5)
    await clock.advance(by: .seconds(5))
    #expect(log.values.filter { $0 > 0 } == kept)
    #expect(trace.entries.filter { $0.step == "a full queue" }.map(\.number) == dropped)
  }

  @Test func anErrorIsReportedAndLaterCallsGoAhead() async {
    let failures = Log<HandlerFailure>()
    center.onFailure = failures.add
    center.observeAsync(Ping.self, named: "Uploader") { [log] ping in
      if ping.value == 1 { throw Offline() }
      log.add(ping.value)
    }.store(in: tokens)
    center.ping(1, 2)
    await center.settle()
    #expect(failures.values.map(\.name) == ["Uploader"])
    #expect(failures.values.first?.error is Offline)
    #expect(log.values == [2])
  }

  @Test func eachCallHasTheTaskLocalValuesOfItsPoster() async {
    center.observeAsync(Ping.self) { [log] _ in
      await Task.yield()
      log.add(Request.id)
    }.store(in: tokens)
    Request.$id.withValue(1) { center.ping(0) }
    center.ping(0)
    onThreads(1) { [center] _ in Request.$id.withValue(3) { center.ping(0) } }
    await center.settle()
    #expect(log.values == [1, 0, 3])
  }

  @Test func cancellingEndsTheRunningCallAndDropsTheRest() async {
    observeSlowly(.inOrder)
    center.ping(1, 2)
    await center.settle()
    tokens.cancelAll()
    await center.settle()
    #expect(clock.timerCount == 0)
    #expect(log.values == [1])
  }

  @Test func anOwnerIsNotKeptAliveBetweenCalls() async {
    var owner: OnDeinit? = OnDeinit { [log] in log.add(0) }
    center.observeAsync(Ping.self, owner: owner!) { [log] _, ping in log.add(ping.value) }
    center.ping(1)
    await center.settle()
    owner = nil
    center.ping(2)
    await center.settle()
    #expect(log.values == [1, 0])
    #expect(center.observers.isEmpty)
  }

  @Test func valuesAreFreedWhetherTheyAreHandledOrDropped() async {
    let (relay, freed) = (DelegateRelay<OnDeinit>(), DelegateRelay<Int>())
    let indexes = freed.prefix(100).stream()
    relay.pipeline(in: center).observeAsync(policy: .latestWins) { value in
      await Task.yield()
      value.touch()
    }.store(in: tokens)
    for index in 0..<100 { relay.send(OnDeinit { freed.send(index) }) }
    #expect(await indexes.all().sorted() == Array(0..<100))
  }
}
