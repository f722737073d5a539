import RandomKit
import ShopbellEvents
import Testing

protocol Clerk: AnyObject, Sendable { func price() -> Int }

final class Cashier: Clerk {
  private let answer: @Sendable () -> Int
  init(_ answer: @escaping @Sendable () -> Int) { self.answer = answer }
  func price() -> Int { answer() }
}

extension DelegateRelay: Clerk where Call == String {
  func price() -> Int {
    send("price")
    return 0
  }
}

private struct Refusal: Error {}

protocol Bell: AnyObject { func ring() }
protocol BellCall: Sendable { static var rang: Self { get } }

extension DelegateRelay: Bell where Call: BellCall {
  func ring() { send(.rang) }
}

@Suite(.timeLimit(.minutes(10))) struct DelegateTests {
  @Test func theDefaultAnswersWhileThereIsNoDelegate() {
    let delegate = WeakDelegate<any Clerk>()
    var cashier: Cashier? = Cashier { 5 }
    #expect(delegate.ask("price", default: -1) { $0.price() } == -1)
    delegate.value = cashier
    #expect(delegate.ask("price", default: -1) { $0.price() } == 5)
    cashier = nil
    #expect(delegate.ask("price", default: -1) { $0.price() } == -1)
    delegate.tell("price") { _ in Issue.record("The delegate is freed") }
  }

  @Test func anActorCanBeAsked() async {
    actor Manager { func approves() -> Bool { true } }
    let (delegate, manager) = (WeakDelegate<Manager>(), Manager())
    delegate.value = manager
    #expect(await delegate.ask("approves", default: false) { await $0.approves() })
    withExtendedLifetime(manager) {}
  }

  @MainActor @Test func aClosureDelegateHoldsItsOwnerWeakly() {
    final class Till { var total = 10 }
    let delegate = ClosureDelegate<Int, Int>()
    var till: Till? = Till()
    delegate.delegate(to: till!) { till, amount in till.total + amount }
    #expect(delegate.ask(1, default: 0) == 11)
    till = nil
    #expect(delegate.ask(1, default: 0) == 0)
  }

  @Test func aMulticastAsksEachLiveDelegateOnceInOrder() {
    let delegates = MulticastDelegate<any Clerk>()
    var cashiers = (0..<4).map { index in Cashier { index } }
    for cashier in cashiers + cashiers { delegates.add(cashier) }
    delegates.remove(cashiers[1])
    cashiers.removeLast()
    #expect(delegates.ask("price") { $0.price() } == [0, 2])
    withExtendedLifetime(cashiers) {}
  }

  @Test func aMulticastMayChangeDuringACall() {
    let delegates = MulticastDelegate<any Clerk>()
    let (removed, added) = (Cashier { 2 }, Cashier { 3 })
    let first = Cashier {
      delegates.remove(removed)
      delegates.add(added)
      return 1
    }
    delegates.add(first)
    delegates.add(removed)
    #expect(delegates.ask("price") { $0.price() } == [1])
    #expect(delegates.ask("price") { $0.price() } == [1, 3])
    withExtendedLifetime(first) {}
  }

  @Test func threadsShareDelegatesWhoseDeinitsCallBack() {
    let (single, many) = (WeakDelegate<OnDeinit>(), MulticastDelegate<OnDeinit>())
    let missing = Log<Int>()
    onThreads(4) { _ in
      for round in 0..<500 {
        let delegate = OnDeinit {
          single.value = nil
          _ = many.values
        }
        single.value = delegate
        many.add(delegate)
        single.tell("touch") { $0.touch() }
        if !many.ask("isMine", { $0 === delegate }).contains(true) { missing.add(round) }
      }
    }
    #expect(missing.values.isEmpty)
    #expect(many.values.isEmpty)
  }

  @Test func aRelayGivesCallsAsAStream() async {
    let (delegate, relay) = (WeakDelegate<any Clerk>(), DelegateRelay<String>())
    delegate.value = relay
    let calls = relay.stream()
    for _ in 0..<2 { delegate.tell("price") { _ = $0.price() } }
    relay.finish()
    relay.send("late")
    #expect(await calls.reduce(into: []) { $0.append($1) } == ["price", "price"])
    #expect(await relay.stream().makeAsyncIterator().next() == nil)
  }

  @Test func aMulticastKeepsItsOrderWhileThousandsComeAndGo() {
    let delegates = MulticastDelegate<any Clerk>()
    var expected: [Cashier] = []
    var random = SplitMix64(seed: 1)
    for number in 0..<5_000 {
      // A new cashier often takes the address of one that was freed without being removed.
      expected.append(Cashier { number })
      delegates.add(expected[expected.count - 1])
      let index = expected.indices.randomElement(using: &random) ?? 0
      switch Int.random(in: 0..<5, using: &random) {
      case 0: delegates.remove(expected.remove(at: index))
      case 1: expected.remove(at: index)
      case 2: delegates.add(expected[index])
      case 3:
        delegates.remove(expected[index])
        delegates.add(expected[index])
        expected.append(expected.remove(at: index))
      default: break
      }
    }
    #expect(delegates.ask("price") { $0.price() } == expected.map { $0.price() })
  }

  @Test func aValueTypeStopsTheProgramAndSaysWhy() async {
    let single = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      WeakDelegate<Ping>().value = Ping()
    }
    let many = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      MulticastDelegate<any Event>().add(Ping())
    }
    for result in [single, many] {
      let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
      #expect(message.contains("must be a class or an actor, but Ping is a value type"))
    }
  }

  @Test func aRelayThrowsItsErrorAfterItsCallsThoughItsBufferIsFull() async throws {
    var relay: DelegateRelay<Int>? = DelegateRelay()
    let plain = try #require(relay).stream()
    var early = try #require(relay).throwingStream(buffering: .oldest(1)).makeAsyncIterator()
    for call in 1...2 { relay?.send(call) }
    relay?.finish(throwing: Refusal())
    relay?.finish()
    var late = try #require(relay).throwingStream().makeAsyncIterator()
    relay = nil

    #expect(try await early.next(isolation: nil) == 1)
    await #expect(throws: Refusal.self) { try await early.next(isolation: nil) }
    #expect(try await early.next(isolation: nil) == nil)
    await #expect(throws: Refusal.self) { try await late.next(isolation: nil) }
    #expect(await plain.reduce(0, +) == 3)
  }

  @Test func anErrorAfterTheEndOfARelayIsIgnored() async throws {
    let relay = DelegateRelay<Int>()
    let calls = relay.throwingStream()
    relay.send(4)
    relay.finish()
    relay.finish(throwing: Refusal())
    #expect(try await calls.reduce(0, +) == 4)
  }

  @Test func oneProtocolServesRelaysOfTwoEnums() async {
    enum Download: BellCall { case rang, stalled }
    enum Upload: BellCall { case rang }
    let (download, upload) = (DelegateRelay<Download>(), DelegateRelay<Upload>())
    let (downloads, uploads) = (download.stream(), upload.stream())
    for bell in [download, upload] as [any Bell] { bell.ring() }
    #expect(await downloads.makeAsyncIterator().next() == .rang)
    #expect(await uploads.makeAsyncIterator().next() == .rang)
  }
}
