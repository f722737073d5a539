import ShopbellEvents
import Testing

private protocol Listener: AnyObject, Sendable { func hear(_ value: Int) }

extension Log<Int>: Listener {
  fileprivate func hear(_ value: Int) { add(value) }
}

@Suite struct ObservingTests {
  let center = EventCenter()
  let seen = Log<Int>()

  @Test func droppingATokenEndsItsObservation() {
    var token: EventToken? = center.observe(Ping.self) { seen.add($0.value) }
    center.post(Ping(value: 1))
    center.post(Pong(value: 2))
    EventCenter().post(Ping(value: 3))
    withExtendedLifetime(token) {}
    token = nil
    center.post(Ping(value: 4))
    #expect(seen.values == [1])
  }

  @Test func anOwnerMayBeAnExistentialAndItsTokenStillCancels() {
    let listener: any Listener = seen
    let token = center.observe(Ping.self, owner: listener) { $0.hear($1.value) }
    center.post(Ping(value: 1))
    token.cancel()
    center.post(Ping(value: 2))
    #expect(seen.values == [1])
  }

  @Test func manySendersEachReachTheirOwnObserver() {
    let shops = (0..<500).map { _ in Shop() }
    for (index, shop) in shops.enumerated() {
      center.observe(Ping.self, from: shop, owner: seen) { seen, _ in seen.add(index) }
    }
    for shop in shops + shops { center.post(Ping(), from: shop) }
    center.post(Ping())
    #expect(seen.values == Array(0..<500) + Array(0..<500))
  }

  @Test func aLateObserverGetsTheLatestStickyEventOfItsSender() {
    let (first, second) = (Shop(), Shop())
    center.postSticky(Ping(value: 1), from: first)
    center.postSticky(Ping(value: 2), from: second)
    center.post(Ping(value: 3))
    center.observe(Ping.self, from: first, owner: seen) { $0.add($1.value) }
    center.observe(Ping.self, owner: seen, once: true) { $0.add($1.value) }
    #expect(seen.values == [1, 2])
    #expect(center.sticky(Ping.self) == Ping(value: 2))
    #expect(center.observers.count == 1)

    center.removeSticky(Ping.self)
    #expect(center.sticky(Ping.self) == nil)
    #expect(center.sticky(Ping.self, from: first) == nil)
  }

  @Test func anObserverThatRacesAStickyPostGetsItExactlyOnce() {
    let centers = (0..<2000).map { _ in EventCenter() }
    onThreads(2) { thread in
      for (index, center) in centers.enumerated() {
        if thread == 0 {
          center.postSticky(Ping(value: index))
        } else {
          center.observe(Ping.self, owner: seen) { $0.add($1.value) }
        }
      }
    }
    #expect(seen.values.sorted() == Array(centers.indices))
  }

  @Test func aCenterListsItsLiveObserversAndWhereTheyCameFrom() {
    let (shop, screen) = (Shop(), Screen())
    center.observe(Ping.self, from: shop, owner: screen, file: "App/A.swift", line: 1) { _, _ in }
    center.observe(Ping.self, owner: Screen()) { _, _ in }
    let all = center.observeAll(file: "App/Audit+Log.swift", line: 2) { _ in }
    let line = #line + 1
    let named = center.observe(Pong.self, named: "Badge") { _ in }
    #expect(
      center.observers.map(\.description) == [
        "Screen observes Ping from Shop at App/A.swift:1",
        "Audit observes all events at App/Audit+Log.swift:2",
        "Badge observes Pong at EventsTests/ObservingTests.swift:\(line)",
      ])
    withExtendedLifetime((shop, screen, all, named)) {}
  }
}
