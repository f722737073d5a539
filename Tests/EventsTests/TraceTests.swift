import ShopbellEvents
import Testing

@Suite struct TraceTests {
  struct Said: Event { let traceLabel: String }

  let center = EventCenter(maximumDepth: 1) { _ in }
  let trace = EventTrace()

  init() { center.trace = trace }

  func story() {
    let (shop, screen, cashier) = (Shop(), Screen(), Cashier { 5 })
    let delegate = WeakDelegate<any Clerk>(center: center)
    delegate.value = cashier
    let token = center.observe(Ping.self, owner: screen) { _, _ in
      center.post(Pong())
      _ = delegate.ask("price", default: 0) { $0.price() }
    }
    center.observe(Ping.self, owner: Screen(), named: "Badge") { _, _ in }
    center.post(Ping(), from: shop, file: "App/Shop.swift", line: 9)
    delegate.value = nil
    _ = delegate.ask("price", default: 0, file: "App/Shop.swift") { $0.price() }
    token.cancel()
    withExtendedLifetime((screen, cashier)) {}
  }

  @Test func entriesSayWhoAndWhereAndWhy() {
    story()
    let entries = trace.entries
    #expect(
      entries.map(\.kind) == [
        .posted, .received, .asked, .answered, .ownerFreed, .posted, .unheard, .noDelegate,
      ])
    #expect(entries.map(\.cause) == [nil, nil, 1, 1, nil, 1, 1, nil])
    #expect(entries[0].site.description == "App/Shop.swift:9")
    #expect(entries[1].receiverSite?.file == #fileID)
  }

  @Test func theTextDiagram() {
    story()
    #expect(
      trace.diagram() == """
        Shop                Screen              Cashier             Badge
        |                   |                   |                   |
        | 1. Ping           |                   |                   |
        |------------------>|                   |                   |
        |                   | 3. price? (caused by 1)               |
        |                   |------------------>|                   |
        |                   | 5                 |                   |
        |                   |<..................|                   |
        | 1. Ping           |                   |                   |
        |----------------------------------------------------------x|
        |                   |                   |                   | (owner freed)
        |                   | 2. Pong (caused by 1)                 |
        |                   | (nobody heard)    |                   |
        | 4. price?         |                   |                   |
        | (no delegate, so 0)                   |                   |
        """)
  }

  @Test func theMermaidDiagram() {
    story()
    #expect(
      trace.mermaid() == """
        sequenceDiagram
          participant p1 as Shop
          participant p2 as Screen
          participant p3 as Cashier
          participant p4 as Badge
          p1->>p2: 1. Ping
          p2->>p3: 3. price? (caused by 1)
          p3-->>p2: 5
          p1-xp4: 1. Ping (owner freed)
          Note over p2: 2. Pong (caused by 1) (nobody heard)
          Note over p1: 4. price? (no delegate, so 0)
        """)
  }

  @Test(arguments: [40, 80, 133])
  func aCrowdedDiagramKeepsToItsWidthAndNamesEverybody(width: Int) {
    let names = (0..<30).map { "Observer\($0)" + String(repeating: "x", count: $0 % 25) }
    let tokens = names.map { center.observe(Said.self, named: $0) { _ in } }
    center.post(Said(traceLabel: String(repeating: "word ", count: 40)))
    center.post(Said(traceLabel: String(repeating: "w", count: 300)))
    let diagram = trace.diagram(width: width)
    #expect(diagram.split(separator: "\n").allSatisfy { $0.count <= width })
    #expect(names.allSatisfy { diagram.contains($0) })
    withExtendedLifetime(tokens) {}
  }

  @Test func labelsStayText() {
    center.post(Said(traceLabel: "a;\n<b>\u{1B}#"))
    #expect(trace.diagram().contains("1. a; <b> #"))
    #expect(trace.mermaid().contains("1. a#59; #60;b#62; #35;"))
  }

  @Test func answersNeverShowAnAddress() {
    let delegate = WeakDelegate<any Clerk>(center: center)
    _ = delegate.ask("shop", default: Shop()) { _ in Shop() }
    _ = delegate.ask("id", default: ObjectIdentifier(center)) { ObjectIdentifier($0) }
    _ = delegate.ask("set", default: Set([1, 2])) { _ in [] }
    _ = delegate.ask("flag", default: true as Bool?) { _ in nil }
    #expect(trace.entries.map(\.answer) == ["Shop", "ObjectIdentifier", "2 items", "true"])
  }

  @Test func aFreedOwnerIsNamedByItsType() {
    center.observe(Ping.self, owner: Screen()) { _, _ in }
    center.post(Ping())
    #expect(trace.entries.first { $0.kind == .ownerFreed }?.receiver == "Screen")
  }

  @Test func aStickyEventIsKeptAndNotUnheard() {
    center.postSticky(Ping(), from: Shop())
    center.observe(Ping.self, named: "Late") { _ in }.cancel()
    #expect(trace.entries.map(\.kind) == [.posted, .kept, .received])
    #expect(trace.diagram().contains("| (kept for later)"))
    #expect(trace.mermaid().contains("Note over p1: 1. Ping (kept for later)"))
  }

  @Test func aToldDelegatesErrorIsDrawnBesideIt() {
    let (delegate, screen) = (WeakDelegate<Screen>(center: center), Screen())
    delegate.value = screen
    try? delegate.tell("draw") { _ in throw CancellationError() }
    #expect(
      trace.diagram() == """
        TraceTests              Screen
        |                       |
        | 1. draw               |
        |---------------------->|
        |                       | (threw CancellationError)
        """)
    withExtendedLifetime(screen) {}
  }

  @Test func aValueIsDrawnThroughItsPipelineToAnError() async {
    await search(on: center)
    #expect(
      trace.diagram() == """
        Keyboard                Search
        |                       |
        | 1. query              |
        | (changed to "")       |
        |---------------------->|
        |                       | (discarded by filter)
        | 2. query              |
        | (changed to "dusk")   |
        |---------------------->|
        |                       | 3. query (caused by 2)
        |                       | (released by debounce)
        |                       | (threw Offline)
        """)
    #expect(
      trace.mermaid() == """
        sequenceDiagram
          participant p1 as Keyboard
          participant p2 as Search
          Note over p1: 1. query (changed to #34;#34;)
          p1->>p2: 1. query
          Note over p2: 1. query (discarded by filter)
          Note over p1: 2. query (changed to #34;dusk#34;)
          p1->>p2: 2. query
          Note over p2: 3. query (caused by 2) (released by debounce)
          Note over p2: 3. query (caused by 2) (threw Offline)
        """)
  }

  @Test func aDroppedEventIsRecorded() {
    center.observe(Ping.self, owner: center) { $0.post($1) }
    center.post(Ping())
    #expect(trace.entries.last?.kind == .dropped)
  }

  @MainActor @Test func causesCarryOverToAnActor() async throws {
    center.observe(Ping.self, owner: center, on: MainActor.self) { center, _ in center.post(Pong())
    }
    center.post(Ping())
    _ = try await center.next(Pong.self, timeout: .seconds(600))
    #expect(trace.entries.map(\.kind) == [.posted, .received, .posted, .received])
    #expect(trace.entries.last?.cause == 1)
  }

  @Test func aTraceKeepsItsLatestEntriesAndStopsWhenRemoved() {
    let short = EventTrace(limit: 4)
    center.trace = short
    for _ in 0..<5 { center.post(Ping()) }
    center.trace = nil
    center.post(Ping())
    #expect(short.entries.map(\.number) == [4, 4, 5, 5])
    #expect(short.diagram().hasPrefix("(6 earlier entries omitted)"))
  }
}
