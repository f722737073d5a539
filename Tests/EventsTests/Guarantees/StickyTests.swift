import Foundation
import ShopbellEvents
import Testing

@Suite struct StickyTests {
  let center = EventCenter()
  let seen = Log<Int>()

  @Test(arguments: [false, true])
  func noPostOvertakesTheStickyEventOfALateObserver(isTraced: Bool) {
    center.trace = isTraced ? EventTrace() : nil
    center.postSticky(Ping(value: 1))
    let token = center.observe(Ping.self) { ping in
      if ping.value == 1 {
        Worker {
          center.postSticky(Ping(value: 2))
          center.post(Ping(value: 3))
        }.join()
      }
      seen.add(ping.value)
    }
    #expect(seen.values == [1, 2, 3])
    center.post(Ping(value: 4))
    #expect(seen.values == [1, 2, 3, 4])
    token.cancel()
  }

  @Test func lateObserversOfABusyPosterMissNothingFromTheirFirstEventOn() {
    let last = Sanitizer.scaled(4000)
    let logs = (0..<40).map { _ in Log<Int>() }
    center.postSticky(Ping(value: 0))
    onThreads(2) { thread in
      if thread == 0 {
        for value in 1...last { center.postSticky(Ping(value: value)) }
      } else {
        for log in logs { center.observe(Ping.self, owner: log) { $0.add($1.value) } }
      }
    }
    for values in logs.map(\.values) { #expect(values == Array((values.first ?? 0)...last)) }
  }

  @MainActor @Test func anObserverOnAnActorGetsItsStickyEventLater() async {
    center.postSticky(Ping(value: 9))
    center.observe(Ping.self, owner: seen, on: MainActor.self) { $0.add($1.value) }
    #expect(seen.values.isEmpty)
    await center.settle()
    #expect(seen.values == [9])
  }

  @Test func eachSendersEventCanBeListedAndRemoved() {
    let shops = [Shop(), Shop(), Shop()]
    for (index, shop) in shops.enumerated() { center.postSticky(Ping(value: index), from: shop) }
    center.postSticky(Ping(value: 3), from: shops[0])
    #expect(center.stickyBySender(Ping.self).map(\.event.value) == [1, 2, 3])
    #expect(center.stickyBySender(Ping.self).first?.sender === shops[1])

    center.removeSticky(Ping.self, from: shops[0])
    #expect(center.sticky(Ping.self, from: shops[0]) == nil)
    #expect(center.sticky(Ping.self) == Ping(value: 2))
    #expect(center.stickyBySender(Ping.self).map(\.event.value) == [1, 2])
    withExtendedLifetime(shops) {}
  }

  @Test func removingOneSendersEventCoversOneThatStillWaits() {
    let shop = Shop()
    center.observe(Pong.self, owner: center) { center, _ in
      center.postSticky(Ping(), from: shop)
      center.removeSticky(Ping.self, from: shop)
    }
    center.post(Pong())
    #expect(center.sticky(Ping.self) == nil)
  }
}
