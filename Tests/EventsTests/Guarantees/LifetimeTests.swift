import ShopbellEvents
import Testing

@Suite struct LifetimeTests {
  final class Announcer: Sendable {
    let center: EventCenter
    init(_ center: EventCenter) { self.center = center }
    deinit { center.post(Pong(), from: self) }
  }

  let center = EventCenter()
  let log = Log<String>()

  /// An object whose `deinit` posts, observes and cancels, and so logs "deinit" once.
  func meddler() -> OnDeinit {
    OnDeinit {
      center.observe(Pong.self, owner: log, once: true) { log, _ in log.add("deinit") }
      center.observe(Ping.self) { _ in }.cancelAndWait()
      center.post(Pong())
    }
  }

  @Test func aCapturesDeinitMayUseTheCenter() {
    center.observe(Ping.self) { [capture = meddler()] _ in capture.touch() }.cancel()
    #expect(log.values == ["deinit"])
  }

  @Test func aHandlerThatCancelsItselfIsFreedBeforeThePostReturns() {
    let token = Shared<EventToken?>(nil)
    token.value = center.observe(Ping.self) { [capture = meddler()] _ in
      token.value?.cancel()
      capture.touch()
      log.add("handler")
    }
    center.post(Ping())
    #expect(log.values == ["handler", "deinit"])
  }

  @Test func anEventsDeinitMayUseTheCenter() {
    struct Parcel: Event { let content: OnDeinit }
    center.postSticky(Parcel(content: meddler()))
    center.postSticky(Parcel(content: meddler()))
    center.removeSticky(Parcel.self)
    center.observe(Ping.self, owner: center, once: true) { center, _ in
      center.post(Parcel(content: meddler()))
    }
    center.post(Ping())
    let stream = center.stream(of: Parcel.self, buffering: .newest(1))
    center.post(Parcel(content: meddler()))
    center.post(Parcel(content: OnDeinit {}))
    #expect(log.values.count == 4)
    #expect(stream.droppedCount == 1)
  }

  @Test(arguments: [false, true])
  func aSenderMayPostFromItsDeinit(insideAHandler: Bool) {
    let announcer = Shared<Announcer?>(Announcer(center))
    center.observe(Pong.self, from: announcer.value, owner: log) { log, _ in log.add("gone") }
    center.observe(Ping.self, owner: announcer) { announcer, _ in announcer.value = nil }
    if insideAHandler { center.post(Ping()) } else { announcer.value = nil }
    #expect(log.values == ["gone"])
  }

  @Test func aFreedSenderNeverMatchesANewObject() {
    let tokens = (0..<20).map { _ in
      let shop = Shop()
      center.postSticky(Pong(), from: shop)
      return center.observe(Ping.self, from: shop) { _ in log.add("observer") }
    }
    for shop in (0..<1000).map({ _ in Shop() }) {
      center.post(Ping(), from: shop)
      center.observe(Pong.self, from: shop) { _ in log.add("sticky") }.cancel()
    }
    #expect(log.values.isEmpty)
    withExtendedLifetime(tokens) {}
  }

  @Test func neitherASenderNorAnOwnerIsKeptAlive() {
    var sender: OnDeinit? = OnDeinit { log.add("sender") }
    var owner: OnDeinit? = OnDeinit { log.add("owner") }
    center.observe(Ping.self, from: sender, owner: owner!) { _, _ in log.add("called") }
    center.post(Ping(), from: sender)
    owner = nil
    center.post(Ping(), from: sender)
    sender = nil
    #expect(log.values == ["called", "owner", "sender"])
  }

  @Test func freeingACenterFreesItsHandlersAndLeavesTokensHarmless() {
    var center: EventCenter? = EventCenter()
    let token = center?.observe(Ping.self) { [capture = OnDeinit { log.add("freed") }] _ in
      capture.touch()
    }
    center?.post(Ping())
    center = nil
    #expect(log.values == ["freed"])
    token?.cancelAndWait()
  }

  @Test func aNewCenterInheritsNothingFromAFreedOne() {
    for round in 0..<200 {
      let center = EventCenter()
      center.post(Ping())
      center.observe(Ping.self, owner: log) { log, _ in log.add("\(round)") }
      center.post(Ping())
    }
    #expect(log.values == (0..<200).map(String.init))
  }

  @Test func aHandlerThatRunsInsideAnotherOutlivesItsCancellationAsThreadsComeAndGo() {
    let (inner, token) = (EventCenter(), Shared<EventToken?>(nil))
    center.observe(Ping.self, owner: inner) { inner, _ in inner.post(Ping()) }
    for round in 1...20 {
      token.value = inner.observe(Ping.self) { [capture = OnDeinit { log.add("freed") }] _ in
        onThreads(3) { _ in center.post(Pong()) }
        Worker { token.value?.cancel() }.join()
        log.add("running")
        capture.touch()
      }
      Worker { center.post(Ping()) }.join()
      #expect(log.values.dropFirst(2 * round - 2) == ["running", "freed"])
    }
  }

  @Test func anOwnerThatAnotherThreadFreesIsNeverSeenHalfGone() {
    final class Owner: Sendable {
      let isAlive = Shared(true)
      deinit { isAlive.value = false }
    }
    let answers = Log<Bool>()
    onThreads(2) { _ in
      for _ in 0..<Sanitizer.scaled(2000) {
        let owner = Owner()
        center.observe(Ping.self, owner: owner) { owner, _ in answers.add(owner.isAlive.value) }
        withExtendedLifetime(owner) { center.post(Ping()) }
      }
    }
    #expect(Set(answers.values) == [true])
    #expect(center.observers.isEmpty)
  }
}
