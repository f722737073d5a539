import ShopbellEvents
import Testing

@Suite(.timeLimit(.minutes(10))) struct StreamTests {
  let center = EventCenter()

  func values(_ count: Int, of stream: EventStream<Ping>) async -> [Int] {
    await stream.prefix(count).reduce(into: []) { $0.append($1.value) }
  }

  @Test func everyConsumerGetsEveryEventFromTheStart() async {
    let streams = (center.stream(of: Ping.self), center.stream(of: Ping.self))
    center.post(Ping(value: 0))
    async let first = values(5000, of: streams.0)
    async let second = values(5000, of: streams.1)
    Worker { for value in 1..<5000 { center.post(Ping(value: value)) } }.join()
    #expect(await [first, second] == [Array(0..<5000), Array(0..<5000)])
    #expect(streams.0.droppedCount == 0)
  }

  @Test func aLaterLoopResumesWhereTheLastOneStopped() async {
    let stream = center.stream(of: Ping.self)
    for value in 0..<4 { center.post(Ping(value: value)) }
    #expect(await values(1, of: stream) == [0])
    #expect(await values(3, of: stream) == [1, 2, 3])
  }

  @Test func aLoopResumesEvenIfTheLastOneIsInTheSameScope() async {
    var center: EventCenter? = EventCenter()
    let stream = center!.stream(of: Ping.self)
    for value in 0..<4 { center?.post(Ping(value: value)) }
    center = nil
    var seen: [Int] = []
    for await _ in stream { break }
    for await _ in stream { break }
    for await ping in stream { seen.append(ping.value) }
    #expect(seen == [2, 3])
  }

  @Test func aLoopInAnotherTaskTakesNothingFromTheFirst() async {
    let stream = center.stream(of: Ping.self)
    for value in 0..<2 { center.post(Ping(value: value)) }
    let first = stream.makeAsyncIterator()
    #expect(await first.next()?.value == 0)
    let other = Task {
      let second = stream.makeAsyncIterator()
      center.post(Ping(value: 2))
      return await second.next()?.value
    }
    #expect(await other.value == 2)
    #expect(await [first.next()?.value, first.next()?.value] == [1, 2])
  }

  @MainActor @Test func iteratorsThatPartForTwoTasksEachGetTheEvent() async {
    let stream = center.stream(of: Ping.self)
    center.post(Ping(value: 0))
    let first = stream.makeAsyncIterator()
    _ = await first.next()
    let second = stream.makeAsyncIterator()
    let other = Task {
      Task { center.post(Ping(value: 1)) }
      return await second.next()?.value
    }
    #expect(await first.next()?.value == 1)
    #expect(await other.value == 1)
  }

  @Test func aStreamCanBeNamed() async {
    let stream = center.stream(of: Ping.self, named: "Ticker")
    #expect(center.observers.map(\.name) == ["Ticker"])
    center.post(Ping(value: 3))
    #expect(await values(1, of: stream) == [3])
  }

  @Test func iteratorsOfOneStreamDoNotTakeFromEachOther() async {
    let stream = center.stream(of: Ping.self)
    let (first, second) = (stream.makeAsyncIterator(), stream.makeAsyncIterator())
    center.post(Ping(value: 7))
    #expect(await first.next()?.value == 7)
    #expect(await second.next()?.value == 7)
  }

  @Test(arguments: [(EventBuffering.newest(3), [7, 8, 9]), (.oldest(3), [0, 1, 2])])
  func dropsAreCounted(policy: EventBuffering, kept: [Int]) async {
    let stream = center.stream(of: Ping.self, buffering: policy)
    for value in 0..<10 { center.post(Ping(value: value)) }
    #expect(await values(3, of: stream) == kept)
    #expect(stream.droppedCount == 7)
  }

  @Test func cancellingTheTaskEndsTheStreamAndItsObserver() async {
    let stream = center.stream(of: Ping.self)
    let replies = center.stream(of: Pong.self)
    let task = Task { for await _ in stream { center.post(Pong()) } }
    center.post(Ping())
    for await _ in replies { break }
    task.cancel()
    await task.value
    #expect(!center.observers.contains { $0.eventType == Ping.self })
  }

  @Test func droppingAStreamEndsItsObserver() {
    _ = center.stream(of: Ping.self)
    #expect(center.observers.isEmpty)
  }

  @Test func freeingTheCenterEndsTheStreamAfterItsEvents() async {
    var center: EventCenter? = EventCenter()
    let shop = Shop()
    center?.postSticky(Ping(value: 1), from: shop)
    let stream = center!.stream(of: Ping.self, from: shop)
    center?.post(Ping(value: 2))
    center?.post(Ping(value: 3), from: shop)
    center = nil
    #expect(await values(10, of: stream) == [1, 3])
  }

  @MainActor @Test func nextObservesBeforeItSuspends() async throws {
    Task { for value in 1...4 { center.post(Ping(value: value)) } }
    let ping = try await center.next(Ping.self, timeout: .seconds(600)) { $0.value > 2 }
    #expect(ping.value == 3)
    #expect(center.observers.isEmpty)
  }

  @Test func nextTimesOut() async {
    let error = await #expect(throws: EventTimeoutError.self) {
      try await center.next(Ping.self, timeout: .zero)
    }
    #expect(error?.description == "No Ping was posted within 0.0 seconds")
  }

  @MainActor @Test func nextTakesAnyTimeout() async throws {
    Task {
      _ = try? await center.next(Pong.self, timeout: .milliseconds(1))
      center.post(Ping(value: 1))
    }
    #expect(try await center.next(Ping.self, timeout: .seconds(Int64.max)).value == 1)
    await #expect(throws: EventTimeoutError.self) {
      try await center.next(Ping.self, timeout: .seconds(Int64.min))
    }
  }

  @Test func nextCanBeCancelled() async {
    let task = Task { try await center.next(Ping.self, timeout: .seconds(1000)) }
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
  }
}
