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

@Suite(.timeLimit(.minutes(2))) struct DelegateTests {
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
}
