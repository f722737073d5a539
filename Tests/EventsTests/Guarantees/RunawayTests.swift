import ShopbellEvents
import Testing

@Suite struct RunawayTests {
  struct Start: Event {}
  struct Note: Event {}

  let reports = Log<String>()

  func center(maximumDepth: Int = 1000) -> EventCenter {
    EventCenter(maximumDepth: maximumDepth) { reports.add($0.description) }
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
