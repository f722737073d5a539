import ShopbellEvents
import Testing

private protocol FeedEvent: Event { var id: Int { get } }
private struct Posted: FeedEvent { let id: Int }
private struct Deleted: FeedEvent { let id: Int }
private class Shape: Event, @unchecked Sendable {}
private final class Circle: Shape, @unchecked Sendable {}
private struct Tapped: MainActorEvent {}

@Suite struct ChoosingTests {
  let center = EventCenter()
  let log = Log<String>()
  let tokens = TokenBag()

  @Test(arguments: [false, true])
  func aFamilyHearsEachTypeThatAdoptsItsProtocol(isTraced: Bool) {
    center.trace = isTraced ? EventTrace() : nil
    center.observe(family: (any FeedEvent).self) { [log] in log.add("\($0.id)") }.store(in: tokens)
    center.post(Posted(id: 1))
    center.post(Ping())
    center.post(Deleted(id: 2))
    center.postSticky(Posted(id: 3))
    #expect(log.values == ["1", "2", "3"])
  }

  @Test func aClassFamilyGoesByTheObjectAndNotByHowItIsPosted() {
    center.observe(family: Shape.self, owner: log) { log, _ in log.add("shape") }
    center.observe(family: Circle.self, owner: log, once: true) { log, _ in log.add("circle") }
    center.post(Shape())
    center.post(Circle() as Shape)
    center.post(Circle())
    #expect(log.values == ["shape", "shape", "circle", "shape"])
  }

  @MainActor @Test func onlyAFamilyHearsMainActorEventsOfOtherTypes() {
    center.observe(family: Any.self, owner: log) { $0.add("any \(type(of: $1))") }
    center.observeAll(owner: log) { $0.add("all \(type(of: $1))") }
    center.post(Tapped())
    center.post(Ping())
    #expect(log.values == ["any Tapped", "any Ping", "all Ping"])
  }

  @Test func severalTypesShareOneObserver() {
    center.observe(anyOf: [Ping.self, Pong.self, Ping.self]) { [log] in log.add($0.traceLabel) }
      .store(in: tokens)
    center.observe(anyOf: [Ping.self, Pong.self], owner: log, once: true) { log, _ in
      log.add("once")
    }
    center.post(Posted(id: 1))
    center.post(Pong())
    center.post(Ping())
    #expect(log.values == ["Pong", "once", "Ping"])
  }

  @Test func exactAndFamilyObserversShareOneOrder() {
    let shop = Shop()
    center.observeAll(owner: log) { log, _ in log.add("b") }
    center.observe(Posted.self, owner: log) { log, _ in log.add("c") }
    center.observe(family: (any FeedEvent).self, from: shop, owner: log) { log, _ in log.add("d") }
    center.observe(Posted.self, from: shop) { [log] _ in log.add("e") }.store(in: tokens)
    center.observe(anyOf: [Posted.self], owner: log, priority: 1) { log, _ in log.add("a") }
    center.post(Posted(id: 1), from: shop)
    center.post(Posted(id: 2))
    #expect(log.values.joined() == "abcdeabc")
  }

  @Test func aFamilyObserverEndsWithItsOwner() {
    var screen: Screen? = Screen()
    center.observe(anyOf: [Ping.self, Pong.self], owner: screen!, file: "A/B.swift", line: 1) {
      [log] _, _ in log.add("heard")
    }
    #expect(center.observers.map(\.description) == ["Screen observes Ping, Pong at A/B.swift:1"])
    center.post(Ping())
    screen = nil
    center.post(Ping())
    #expect(log.values == ["heard"])
    #expect(center.observers.isEmpty)
  }

  @Test func aHandlerMayTakeTheSender() {
    let shop = Shop()
    center.postSticky(Ping(), from: shop)
    center.observe(Ping.self) { [log] _, sender in log.add("token \(sender === shop)") }.store(
      in: tokens)
    center.observe(Ping.self, owner: log) { log, _, sender in log.add("owner \(sender === shop)") }
    center.post(Ping())
    center.post(Ping(), from: shop)
    let senders = [true, false, true]
    #expect(log.values == senders.flatMap { ["token \($0)", "owner \($0)"] })
  }

  @MainActor @Test func aMainActorHandlerMayTakeTheSenderAndPostImmediately() {
    struct WillClose: MainActorEvent {}
    let shop = Shop()
    center.observe(WillClose.self) { [log] _, sender in log.add("token \(sender === shop)") }.store(
      in: tokens)
    center.observe(Tapped.self, owner: center) { [log] center, _, sender in
      center.postImmediately(WillClose(), from: sender)
      log.add("closed")
    }
    center.post(Tapped(), from: shop)
    #expect(log.values == ["token true", "closed"])
  }

  @Test func aTopicIsASenderThatNobodyHasToKeep() {
    center.postSticky(Ping(value: 1), from: EventTopic("room-7"))
    #expect(
      Set([EventTopic("a"), EventTopic("a"), EventTopic("b")]) == [
        EventTopic("b"), EventTopic("a"),
      ])
    center.observe(Ping.self, from: EventTopic("room-7"), owner: log) { log, ping, sender in
      log.add("\(ping.value) in \((sender as? EventTopic)?.value as? String ?? "none")")
    }
    center.post(Ping(value: 2), from: EventTopic("room-8"))
    center.post(Ping(value: 3), from: EventTopic(7))
    center.post(Ping(value: 4), from: EventTopic("room-\(7)"))
    #expect(log.values == ["1 in room-7", "4 in room-7"])
  }

  @Test func topicsWhoseHashesCollideStayApartOnEveryThread() {
    struct Room: Hashable {
      let id: Int
      func hash(into hasher: inout Hasher) {}
    }
    let heard = Log<Int>()
    onThreads(4) { thread in
      for round in 0..<200 {
        let room = Room(id: round % 3)
        let center = EventCenter()
        center.observe(Ping.self, from: EventTopic(room), owner: heard) { $0.add($1.value) }
        center.post(Ping(value: 1), from: EventTopic(room))
        center.post(Ping(value: 0), from: EventTopic(Room(id: room.id + 1 + thread)))
      }
    }
    #expect(heard.values == Array(repeating: 1, count: 800))
  }

  @Test func aBagEndsItsObservationsWhenItIsFreedOrEmptied() {
    var bag: TokenBag? = TokenBag()
    for _ in 0..<40 { center.observe(Ping.self) { _ in log.add("ping") }.store(in: bag!) }
    center.post(Ping())
    bag?.cancelAll()
    center.observe(Ping.self, owner: log) { log, _ in log.add("again") }.store(in: bag!)
    center.post(Ping())
    bag = nil
    center.post(Ping())
    #expect(log.values == Array(repeating: "ping", count: 40) + ["again"])
  }

  /// An optimized build frees a local array of tokens before this post.
  @Test func aLocalBagLastsToTheEndOfItsScope() {
    let bag = TokenBag()
    center.observe(Ping.self) { _ in log.add("heard") }.store(in: bag)
    center.post(Ping())
    #expect(log.values == ["heard"])
  }
}
