import Foundation
import ShopbellEvents
import Testing

@Suite struct OrderTests {
  let center = EventCenter()
  let log = Log<String>()

  @Test func priorityThenRegistration() {
    let seen = Log<Int>()
    let shop = Shop()
    let tokens = (0..<120).map { index in
      let priority = index % 3
      return switch index % 4 {
      case 0: center.observe(Ping.self, priority: priority) { _ in seen.add(index) }
      case 1: center.observe(Ping.self, from: shop, priority: priority) { _ in seen.add(index) }
      case 2: center.observeAll(priority: priority) { _ in seen.add(index) }
      default:
        center.observe(Ping.self, owner: shop, priority: priority) { _, _ in seen.add(index) }
      }
    }
    center.post(Ping(), from: shop)
    #expect(seen.values == [2, 1, 0].flatMap { stride(from: $0, to: 120, by: 3) })
    withExtendedLifetime(tokens) {}
  }

  @Test func aPostFromAHandlerWaitsForTheCurrentEvent() {
    center.observe(Ping.self, owner: center) { [log] center, ping in
      log.add("a\(ping.value)")
      if ping.value == 1 { for value in [2, 3] { center.post(Ping(value: value)) } }
    }
    center.observe(Ping.self, owner: log) { $0.add("b\($1.value)") }
    center.post(Ping(value: 1))
    #expect(log.values == ["a1", "b1", "a2", "b2", "a3", "b3"])
  }

  @Test(arguments: [false, true])
  func aHandlersStickyChangesKeepTheirOrder(postsAgain: Bool) {
    center.observe(Pong.self, owner: center) { center, _ in
      center.postSticky(Ping(value: 1))
      center.removeSticky(Ping.self)
      if postsAgain { center.postSticky(Ping(value: 2)) }
    }
    center.post(Pong())
    #expect(center.sticky(Ping.self) == (postsAgain ? Ping(value: 2) : nil))
  }

  @Test func anImmediatePostFromAHandlerIsHeardBeforeTheNextLine() {
    center.observe(Pong.self, owner: log) { $0.add("pong \($1.value)") }
    center.observe(Ping.self, owner: center) { [log] center, _ in
      center.post(Pong(value: 1))
      center.postImmediately(Pong(value: 2))
      log.add("next line")
    }
    center.post(Ping())
    #expect(log.values == ["pong 2", "next line", "pong 1"])
  }

  @Test func anotherCenterDeliversAtOnceButCannotJumpTheQueue() {
    let other = EventCenter()
    center.observe(Ping.self, owner: other) { [log] other, _ in
      other.post(Ping())
      log.add("first")
    }
    other.observe(Ping.self, owner: center) { [log] center, _ in
      log.add("other")
      center.post(Pong())
    }
    center.observe(Ping.self, owner: log) { log, _ in log.add("second") }
    center.observe(Pong.self, owner: log) { log, _ in log.add("pong") }
    center.post(Ping())
    #expect(log.values == ["other", "first", "second", "pong"])
  }

  @Test func twoThreadsMayBeInOneHandler() {
    let arrived = [DispatchSemaphore(value: 0), DispatchSemaphore(value: 0)]
    center.observe(Ping.self, owner: log) { log, ping in
      arrived[ping.value].signal()
      if arrived[1 - ping.value].arrives() { log.add("met") }
    }
    onThreads(2) { center.post(Ping(value: $0)) }
    #expect(log.values == ["met", "met"])
  }

  @Test func oneCancelledDuringADeliveryIsSkipped() {
    let tokens = Shared<[EventToken]>([])
    tokens.value = (0..<5).map { index in
      center.observe(Ping.self) { _ in
        log.add("\(index)")
        for token in tokens.value { token.cancel() }
      }
    }
    center.post(Ping())
    #expect(log.values == ["0"])
  }

  @Test func oneAddedDuringADeliveryStartsWithTheNextEvent() {
    center.observe(Ping.self, owner: center, once: true) { center, _ in
      center.post(Ping(value: 2))
      center.observe(Ping.self, owner: log, priority: -1) { $0.add("\($1.value)") }
    }
    center.post(Ping(value: 1))
    #expect(log.values == ["2"])
  }
}
