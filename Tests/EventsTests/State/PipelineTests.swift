import ShopbellEvents
import Testing

@globalActor private actor Database { static let shared = Database() }

@Suite(.timeLimit(.minutes(10))) struct PipelineTests {
  let center = EventCenter()
  let clock = SteppedClock()
  let log = Log<Int>()
  let tokens = TokenBag()

  @Test func stepsApplyInOrderAndEachEndingHasItsOwnState() {
    let sums = center.pings.filter { $0 > 0 }.removeDuplicates().compactMap { $0 == 3 ? nil : $0 }
      .scan(0, +)
    sums.observe(handler: log.add).store(in: tokens)
    center.ping(1, 1, -5, 2, 3)
    sums.dropFirst().map { -$0 }.observe(handler: log.add).store(in: tokens)
    center.ping(4, 5)
    #expect(log.values == [1, 3, 7, 12, -9])
  }

  @Test func prefixEndsItsStreamAndItsObservation() async {
    center.postSticky(Ping(value: 1))
    let (two, none) = (center.pings.prefix(2).stream(), center.pings.prefix(0).stream())
    center.ping(2, 3)
    #expect(center.observers.isEmpty)
    #expect(await two.all() == [1, 2])
    #expect(await none.all() == [])
  }

  @Test func mergeAndCombineLatestJoinSources() {
    let pongs = center.events(of: Pong.self).map(\.value)
    let merged = Log<Int>()
    center.pings.merge(with: pongs).observe(handler: merged.add).store(in: tokens)
    center.pings.combineLatest(pongs).map { $0 * 10 + $1 }.observe(handler: log.add).store(
      in: tokens)
    center.ping(1, 2)
    center.post(Pong(value: 3))
    center.ping(4)
    #expect(merged.values == [1, 2, 3, 4])
    #expect(log.values == [23, 43])
  }

  @Test func debounceWaitsForAPause() async {
    center.pings.debounce(for: .seconds(3), clock: clock).observe(handler: log.add).store(
      in: tokens)
    center.ping(1)
    await clock.advance(by: .seconds(2))
    center.ping(2)
    await clock.advance(by: .seconds(2))
    await center.settle()
    #expect(log.values == [])
    await clock.advance(by: .seconds(1))
    #expect(log.values == [2])
    #expect(clock.timerCount == 0)
  }

  @Test func throttleSendsTheFirstAndThenTheLatestOfEachInterval() async {
    center.pings.throttle(for: .seconds(2), clock: clock).observe(handler: log.add).store(
      in: tokens)
    center.ping(1, 2, 3)
    #expect(log.values == [1])
    await clock.advance(by: .seconds(3))
    center.ping(4)
    #expect(log.values == [1, 3])
    await clock.advance(by: .seconds(3))
    center.ping(5)
    #expect(log.values == [1, 3, 4, 5])
  }

  @Test func collectMakesBatchesAndAnEndedSourceLosesNone() async {
    let relay = DelegateRelay<Int>()
    let batches = relay.collect(for: .seconds(1), clock: clock).stream()
    [1, 2].forEach(relay.send)
    await clock.advance(by: .seconds(5))
    relay.send(3)
    relay.finish()
    await clock.advance(by: .seconds(1))
    #expect(await batches.all() == [[1, 2], [3]])
  }

  @Test func timeComesFromAnyClock() async {
    let values = center.pings.debounce(for: .nanoseconds(1), clock: SuspendingClock()).prefix(1)
      .stream()
    center.ping(7)
    #expect(await values.all() == [7])
  }

  @Test func cancellingStopsTheTimerAndFreesWhatWasHeld() {
    let relay = DelegateRelay<OnDeinit>()
    let token = relay.debounce(for: .seconds(1), clock: clock).observe { $0.touch() }
    relay.send(OnDeinit { [log] in log.add(1) })
    #expect(clock.timerCount == 1)
    token.cancel()
    #expect(clock.timerCount == 0)
    #expect(log.values == [1])
  }

  @Test func anOwnerEndsItsPipelinesAndStreams() async {
    var screen: Screen? = Screen()
    center.pings.observe(owner: screen!) { [log] _, value in log.add(value) }
    let stream = center.pings.stream(owner: screen)
    #expect(center.observers.map(\.name) == ["Screen", "Screen"])
    center.ping(1)
    screen = nil
    #expect(center.observers.isEmpty)
    center.ping(2)
    #expect(await stream.all() == [1])
    #expect(log.values == [1])
  }

  @Test func pipelinesStartFromSendersFamiliesAndMainActorEvents() async {
    struct Shown: MainActorEvent {}
    let room = center.events(of: Ping.self, from: EventTopic(7)).prefix(1).stream()
    let all = center.events(family: (any Event).self).map(\.traceLabel).prefix(2).stream()
    let shown = center.events(of: Shown.self).prefix(1).stream()
    center.post(Pong())
    center.post(Ping(value: 7), from: EventTopic(7))
    await center.post(Shown())
    #expect(await room.all() == [Ping(value: 7)])
    #expect(await all.all() == ["Pong", "Ping"])
    #expect(await shown.all().count == 1)
  }

  @Test func actorsGetValuesInOrder() async {
    actor History {
      var values: [Int] = []
      func add(_ value: Int) { values.append(value) }
    }
    @Database final class Table { var rows: [Int] = [] }
    let (history, table, onMain) = (History(), Table(), Log<Int>())
    center.pings.observe(on: history) { $0.add($1) }
    center.pings.observe(owner: table, on: Database.self) { @Database in $0.rows.append($1) }
    center.pings.observe(on: Database.self) { @Database [log] value in
      Database.assertIsolated()
      log.add(value)
    }.store(in: tokens)
    center.pings.observe(owner: onMain, on: MainActor.self) { onMain, value in
      MainActor.assertIsolated()
      onMain.add(value)
    }
    for value in 0..<200 { center.ping(value) }
    await center.settle()
    for values in await [history.values, table.rows, log.values, onMain.values] {
      #expect(values == Array(0..<200))
    }
  }

  @Test func aHandlerForAnotherActorIsRefused() async {
    await #expect(processExitsWith: .failure) {
      _ = LiveValue(0).observe(on: Database.self) { @MainActor _ in }
    }
  }

  @Test @MainActor func cancellingSkipsValuesOnTheirWayToAnActor() async {
    let token = center.pings.observe(on: MainActor.self) { [log] in log.add($0) }
    center.ping(1)
    token.cancel()
    await center.settle()
    #expect(log.values == [])
  }

  @Test func theTraceFollowsAValueThroughEveryStep() async {
    let (trace, latest) = (EventTrace(), LiveValue(0, center: center, named: "latest"))
    center.trace = trace
    center.onFailure = { _ in }
    center.pings.filter { $0 > 0 }.debounce(for: .seconds(1), clock: clock)
      .observeAsync(named: "Search") { value in
        await Task.yield()
        latest.value = value
        throw Offline()
      }.store(in: tokens)
    latest.dropFirst().observe(on: MainActor.self, named: "View") { [weak center] _ in
      center?.post(Pong())
    }.store(in: tokens)
    center.ping(0, 1, 2)
    await clock.advance(by: .seconds(1))
    await center.settle()

    func lines(_ kind: EventTrace.Kind) -> [String] {
      trace.entries.filter { $0.kind == kind }.map { entry in
        let parts = [entry.label, entry.cause.map { "after \($0)" }, entry.step, entry.answer]
        return "\(entry.number) " + parts.compactMap(\.self).joined(separator: " ")
      }
    }
    #expect(lines(.discarded) == ["1 Ping filter", "2 Ping debounce"])
    #expect(lines(.released) == ["4 Ping after 3 debounce"])
    #expect(lines(.changed) == ["5 latest after 4"])
    #expect(trace.entries.first { $0.kind == .changed }?.payload == "2")
    #expect(lines(.failed) == ["4 Ping after 3 Offline"])
    #expect(lines(.posted).last == "6 Pong after 5")
  }
}
