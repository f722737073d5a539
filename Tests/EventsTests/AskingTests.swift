import ShopbellEvents
import Testing

@Suite(.timeLimit(.minutes(10))) struct AskingTests {
  struct Twice: EventRequest, Equatable {
    typealias Reply = Int
    let number: Int
  }

  struct Refusal: Error {}

  @TaskLocal static var customer = "nobody"

  let center = EventCenter()
  let clock = SteppedClock()

  func ask(_ number: Int) async throws -> Int {
    try await center.ask(Twice(number: number), timeout: .seconds(5), clock: clock)
  }

  @Test func eachOfManyAskersGetsItsOwnReply() async throws {
    let token = center.answer(Twice.self) { 2 * $0.number }
    try await withThrowingDiscardingTaskGroup { group in
      for number in 0..<Sanitizer.scaled(2_000) {
        group.addTask {
          let reply = try await ask(number)
          #expect(reply == 2 * number)
        }
      }
    }
    token.cancel()
  }

  @Test func onlyTheFirstAnswererIsCalledAndObserversHearTheRequest() async throws {
    let (heard, answered) = (Log<Twice>(), Log<String>())
    let observer = center.observe(Twice.self) { heard.add($0) }
    let answerers = [0, 1].map { priority in
      center.answer(Twice.self, priority: priority) { _ in
        answered.add(Self.customer)
        return priority
      }
    }
    center.post(Twice(number: 3))
    #expect(try await Self.$customer.withValue("alice") { try await ask(4) } == 1)
    #expect(heard.values.map(\.number) == [3, 4])
    #expect(answered.values == ["alice"])
    withExtendedLifetime((observer, answerers)) {}
  }

  @Test func withNoAnswererItFailsAtOnce() async throws {
    center.answer(Twice.self, owner: Shop()) { _, _ in 0 }
    let other = EventCenter()
    other.answer(Twice.self, owner: other) { _, _ in 0 }
    center.observe(Twice.self, owner: other) { other, _ in other.post(Twice(number: 9)) }
    let error = await #expect(throws: EventRequestError.self) { try await ask(1) }
    #expect(error?.code == .noAnswerer && error?.description == "Nobody answers Twice")
    withExtendedLifetime(other) {}
  }

  @Test(arguments: [true, false])
  func anAskerWhoGivesUpCancelsTheAnswererAndDoesNotWaitForIt(timesOut: Bool) async throws {
    let (gate, outcomes) = (SteppedClock(), DelegateRelay<Bool>())
    let wasCancelled = outcomes.stream()
    center.answer(Twice.self, owner: center) { _, _ in
      try await Task { try await gate.sleep(for: .seconds(1)) }.value
      outcomes.send(Task.isCancelled)
      return 0
    }
    let asking = Task { try await ask(1) }
    await clock.waitForTimers()
    await gate.waitForTimers()
    if timesOut {
      await clock.advance(by: .seconds(5))
      let error = await #expect(throws: EventRequestError.self) { try await asking.value }
      #expect(error?.code == .timedOut)
    } else {
      asking.cancel()
      await #expect(throws: CancellationError.self) { try await asking.value }
    }
    await gate.advance(by: .seconds(1))
    #expect(await wasCancelled.makeAsyncIterator().next() == true)
  }

  @available(macOS 26, iOS 26, *)
  @Test func aTaskThatBeginsInsideAHandlerIsAnsweredToo() async throws {
    center.answer(Twice.self, owner: center) { 2 * $1.number }
    let asking = Shared<Task<Int, any Error>?>(nil)
    let token = center.observe(Ping.self) { _ in asking.value = Task.immediate { try await ask(4) }
    }
    center.post(Ping())
    #expect(try await asking.value?.value == 8)
    token.cancel()
  }

  @Test func theTraceShowsRepliesErrorsAndTimeouts() async throws {
    let (trace, shop) = (EventTrace(), Shop())
    center.trace = trace
    center.answer(Twice.self, owner: shop) { [weak center, clock] shop, request in
      if request.number == 2 { throw Refusal() }
      if request.number == 3 { try await clock.sleep(for: .seconds(60)) }
      center?.post(Pong(), from: shop)
      return 2 * request.number
    }
    _ = try await ask(1)
    await #expect(throws: Refusal.self) { try await ask(2) }
    let slow = Task { try await ask(3) }
    await clock.waitForTimers(count: 2)
    await clock.advance(by: .seconds(5))
    _ = await slow.result
    #expect(
      trace.mermaid() == """
        sequenceDiagram
          participant p1 as AskingTests
          participant p2 as Shop
          p1->>p2: 1. Twice
          Note over p2: 2. Pong (caused by 1) (nobody heard)
          p2-->>p1: 2
          p1->>p2: 3. Twice
          p2-->>p1: threw Refusal
          p1->>p2: 4. Twice
          Note over p1: 4. Twice (timed out)
        """)
    withExtendedLifetime(shop) {}
  }
}
