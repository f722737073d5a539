import ShopbellEvents
import Testing

@Suite(.timeLimit(.minutes(10))) struct SteppedClockTests {
  let clock = SteppedClock()

  @Test func sleepersWakeAtTheirDeadlinesAndNoSooner() async throws {
    let early = Task { try await clock.sleep(for: .seconds(1)) }
    let late = Task { try await clock.sleep(for: .seconds(3)) }
    await clock.waitForTimers(count: 2)
    await clock.advance(by: .seconds(2))
    try await early.value
    #expect(clock.timerCount == 1)
    #expect(clock.now.offset == .seconds(2))
    await clock.advance(by: .seconds(1))
    try await late.value
    #expect(clock.timerCount == 0)
  }

  @Test @MainActor func advancingLetsATaskReachEachOfItsTimers() async {
    var ticks: [Duration] = []
    let ticker = Task {
      while true {
        try await clock.sleep(for: .seconds(1))
        ticks.append(clock.now.offset)
      }
    }
    await clock.advance(by: .milliseconds(3500))
    ticker.cancel()
    #expect(ticks == [.seconds(1), .seconds(2), .seconds(3)])
  }

  @Test func cancellingASleeperThrowsAndRemovesItsTimer() async {
    let sleeper = Task { try await clock.sleep(for: .seconds(1)) }
    await clock.waitForTimers()
    sleeper.cancel()
    await #expect(throws: CancellationError.self) { try await sleeper.value }
    #expect(clock.timerCount == 0)
  }

  @Test func aDeadlineThatHasPassedDoesNotSleep() async throws {
    await clock.advance(by: .seconds(5))
    try await clock.sleep(until: SteppedClock.Instant(offset: .seconds(5)))
    #expect(clock.now.offset == .seconds(5))
  }

  @Test func settlingWaitsForActorsAndForWhatTheyPost() async {
    actor Relay {}
    let (center, relay, log) = (EventCenter(), Relay(), Log<Int>())
    center.observe(Ping.self, on: relay) { [weak center] _, ping in
      center?.post(Pong(value: ping.value))
    }
    let token = center.observe(Pong.self, on: MainActor.self) { log.add($0.value) }
    for value in 0..<100 { center.post(Ping(value: value)) }
    await center.settle()
    #expect(log.values == Array(0..<100))
    withExtendedLifetime((relay, token)) {}
  }
}
