import ShopbellEvents
import Testing

@Suite struct RunawayTests {
  struct Start: Event {}
  struct Note: Event {}

  let reports = Log<String>()

  func center(maximumDepth: Int = 1000) -> EventCenter {
    EventCenter(maximumDepth: maximumDepth) { reports.add($0.description) }
  }

  func onSmallStack(_ body: @escaping @Sendable () -> Void) {
    Worker(stackSize: Sanitizer.isOn ? nil : 512 << 10, body).join()
  }

  @Test func aCycleIsStoppedAndNamedWithoutItsBystanders() {
    let center = center(maximumDepth: 10)
    let notes = Log<Int>()
    center.observe(Start.self, owner: center) { center, _ in center.post(Ping()) }
    center.observe(Ping.self, owner: center) { center, _ in center.post(Pong()) }
    center.observe(Pong.self, owner: center) { center, _ in
      center.post(Ping())
      center.post(Note())
    }
    center.observe(Note.self, owner: notes) { notes, _ in notes.add(0) }
    let report = "Stopped a runaway cycle of events at depth 11: Ping -> Pong -> Ping"
    center.post(Start())
    #expect(reports.values == [report])
    #expect(notes.values.count == 5)
    center.post(Start())
    #expect(reports.values == [report, report])
  }

  @Test func aCycleThroughTwoCentersIsStopped() {
    let (first, second) = (center(), center())
    first.observe(Ping.self, owner: second) { second, _ in second.post(Pong()) }
    second.observe(Pong.self, owner: first) { first, _ in first.post(Ping()) }
    first.post(Ping())
    #expect(reports.values.count == 1)
  }

  @Test(.disabled(if: Sanitizer.isOn, "A million posts on one thread"))
  func aCycleThatMultipliesIsStoppedBeforeItFillsTheMemory() {
    let center = center()
    center.observe(Ping.self, owner: center) { center, _ in
      for _ in 0..<3 { center.post(Ping()) }
    }
    center.post(Ping())
    #expect(reports.values == ["Stopped a runaway cycle of events at depth 12: Ping -> Ping"])
  }

  @Test(.disabled(if: Sanitizer.isOn, "A quarter of a million posts on one thread"))
  func theWaitingEventsOfACycleThatMultipliesAreDropped() {
    let center = center()
    let calls = Log<Int>()
    center.observe(Ping.self, owner: center) { center, _ in
      calls.add(0)
      for _ in 0..<1000 { center.post(Ping()) }
    }
    center.post(Ping())
    #expect(reports.values.count == 1)
    // The first, and then as many as it takes to leave 250,000 waiting.
    #expect(calls.values.count == 251)
  }

  @Test func aHandlerThatObservesItsStickyEventAgainIsStopped() {
    let center = center()
    let calls = Log<Int>()
    @Sendable func arm(_ center: EventCenter) {
      center.observe(Ping.self, owner: center, once: true) { center, _ in
        calls.add(0)
        arm(center)
      }
    }
    arm(center)
    onSmallStack { center.postSticky(Ping()) }
    #expect(reports.values == ["Stopped a runaway cycle of events at depth 1001: Ping -> Ping"])
    #expect(calls.values.count == 1001)

    center.removeSticky(Ping.self)
    center.post(Ping())
    #expect(calls.values.count == 1002)
  }

  @Test func aCycleOfImmediatePostsIsStopped() {
    let center = center()
    center.observe(Ping.self, owner: center) { center, _ in center.postImmediately(Ping()) }
    onSmallStack { center.post(Ping()) }
    #expect(reports.values == ["Stopped a runaway cycle of events at depth 1001: Ping -> Ping"])
  }

  @Test func aLongChainOfCentersKeepsItsOrderAndFitsASmallStack() {
    let centers = (0..<900).map { _ in center() }
    let seen = Log<Int>()
    for (center, next) in zip(centers, centers.dropFirst()) {
      center.observe(Ping.self, owner: next) { next, ping in next.post(ping) }
    }
    centers[100].observe(Ping.self, owner: centers[101]) { next, _ in next.post(Ping(value: 2)) }
    centers[899].observe(Ping.self, owner: seen) { $0.add($1.value) }
    onSmallStack { centers[0].post(Ping(value: 1)) }
    #expect(seen.values == [1, 2])
    #expect(reports.values.isEmpty)
  }

  @Test func manyPostsFromOneHandlerAreNoCycle() {
    let center = center(maximumDepth: 5)
    let seen = Log<Int>()
    center.observe(Ping.self, owner: center) { center, ping in
      seen.add(ping.value)
      if ping.value == 0 { for value in 1...5000 { center.post(Ping(value: value)) } }
    }
    center.post(Ping())
    #expect(seen.values == Array(0...5000))
    #expect(reports.values.isEmpty)
  }
}
