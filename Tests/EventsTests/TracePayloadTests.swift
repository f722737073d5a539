import ShopbellEvents
import Testing

@Suite struct TracePayloadTests {
  struct Holding<Value: Sendable>: Event { let value: Value }

  enum Change: Event {
    case none
    case renamed(String)
    case moved(from: Int, to: Int)
  }

  func payload(of event: some Event) -> String? {
    let center = EventCenter()
    center.trace = EventTrace()
    center.post(event)
    return center.trace?.entries.first?.payload
  }

  @Test func eachFieldHasALine() {
    struct Saved: Event {
      var name = "a\nb"
      var size: Int? = 3
      var pings = [Ping(value: 1)]
      var wait = Duration.seconds(2)
      var changes: [Change] = [.none, .renamed("x"), .moved(from: 1, to: 2)]
    }
    #expect(
      payload(of: Saved()) == """
        name: "a b"
        size: 3
        pings: [Ping(value: 1)]
        wait: 2.0 seconds
        changes: [none, renamed("x"), moved(from: 1, to: 2)]
        """)
  }

  @Test func itHoldsNoAddressAndNoChanceOrder() {
    #expect(payload(of: Holding(value: Shop())) == "value: Shop")
    #expect(payload(of: Holding(value: ObjectIdentifier(Shop()))) == "value: ObjectIdentifier")
    #expect(payload(of: Holding(value: Set(1...5))) == "value: [1, 2, 3, 4, 5]")
    #expect(payload(of: Holding(value: ["b": 2, "a": 1])) == #"value: ["a": 1, "b": 2]"#)
    #expect(payload(of: Holding(value: Set(1...500))) == "value: 500 items")
  }

  @Test func aHugeOneIsCutShort() throws {
    let numbers = try #require(payload(of: Holding(value: Array(0..<100_000))))
    #expect(numbers.hasPrefix("value: [0, 1, ") && numbers.hasSuffix(", 58, …]"))
    let text = try #require(payload(of: Holding(value: String(repeating: "x", count: 100_000))))
    #expect(text == "value: \"\(String(repeating: "x", count: 200))…\"")
  }

  @Test func aDeepOneIsCutShort() throws {
    indirect enum Chain: Event {
      case end
      case link(Chain)
    }
    let chain = (0..<500).reduce(Chain.end) { rest, _ in .link(rest) }
    #expect(try #require(payload(of: chain)).count { $0 == "(" } == 60)
  }

  @Test func aClosureDelegatesInputIsItsPayload() {
    let center = EventCenter()
    center.trace = EventTrace()
    ClosureDelegate<Int, Void>(center: center).tell(7)
    ClosureDelegate<Void, Void>(center: center).tell(())
    #expect(center.trace?.entries.map(\.payload) == ["7", nil])
  }
}
