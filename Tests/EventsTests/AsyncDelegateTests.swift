import ShopbellEvents
import Testing

private struct Refusal: Error {}

private actor Plugin {
  let id: Int
  let log: Log<String>

  init(_ id: Int, _ log: Log<String>) { (self.id, self.log) = (id, log) }

  @discardableResult
  func boot() async throws -> Int {
    log.add("begin \(id)")
    await Task.yield()
    if id < 0 { throw Refusal() }
    log.add("end \(id)")
    return id
  }
}

@Suite(.timeLimit(.minutes(10))) struct AsyncDelegateTests {
  let log = Log<String>()

  @Test func tellingWaitsForTheDelegate() async throws {
    let (delegate, plugin) = (WeakDelegate<Plugin>(), Plugin(1, log))
    try await delegate.tell("boot") { try await $0.boot() }
    delegate.value = plugin
    try await delegate.tell("boot") { try await $0.boot() }
    #expect(log.values == ["begin 1", "end 1"])
    withExtendedLifetime(plugin) {}
  }

  @Test func aMulticastAwaitsEachInTurnUntilOneThrows() async throws {
    let delegates = MulticastDelegate<Plugin>()
    let plugins = [1, -2, 3].map { Plugin($0, log) }
    plugins.forEach(delegates.add)
    await #expect(throws: Refusal.self) {
      try await delegates.tell("boot") { try await $0.boot() }
    }
    #expect(log.values == ["begin 1", "end 1", "begin -2"])

    let answers = try await delegates.ask("boot") { plugin in
      delegates.remove(plugins[1])
      return try await plugin.boot()
    }
    #expect(answers == [1, 3])
  }

  @MainActor @Test func anAsyncClosureUsesItsActorsStateAndHoldsItsOwnerWeakly() async throws {
    @MainActor final class Till { var total = 10 }
    let (sum, pay) = (AsyncClosureDelegate<Int, Int>(), AsyncClosureDelegate<Int, Void>())
    var till: Till? = Till()
    sum.delegate(to: try #require(till)) { till, amount in till.total + amount }
    pay.delegate(to: try #require(till)) { till, amount in
      await Task.yield()
      MainActor.assertIsolated()
      if amount < 0 { throw Refusal() }
      till.total += amount
    }
    try await pay.tell(5)
    await #expect(throws: Refusal.self) { try await pay.tell(-1) }
    pay.remove()
    try await pay.tell(100)
    #expect(try await sum.ask(1, default: 0) == 16)
    till = nil
    #expect(try await sum.ask(1, default: 0) == 0)
  }

  @Test func asyncCallsShowInTheTrace() async throws {
    let center = EventCenter()
    center.trace = EventTrace()
    let (delegates, plugin) = (MulticastDelegate<Plugin>(center: center), Plugin(7, log))
    try await delegates.tell("boot") { try await $0.boot() }
    delegates.add(plugin)
    try await delegates.tell("boot") { try await $0.boot() }
    _ = try await delegates.ask("boot") { try await $0.boot() }
    #expect(center.trace?.entries.map(\.kind) == [.noDelegate, .told, .asked, .answered])
    #expect(center.trace?.entries.last?.answer == "7")
    withExtendedLifetime(plugin) {}
  }

  /// This would not compile if an async overload won.
  @Test func plainCallsInAsyncCodeNeedNoAwait() async {
    let (single, many) = (WeakDelegate<Log<String>>(), MulticastDelegate<Log<String>>())
    single.value = log
    many.add(log)
    func note(_ log: Log<String>) { log.add("function") }
    single.tell("note") { $0.add("closure") }
    single.tell("note", note)
    many.tell("note") { $0.add("closure") }
    many.tell("note", note)
    let counts = many.ask("count") { $0.values.count }
    let countsByKeyPath = many.ask("count", \.values.count)
    #expect(counts == [4] && countsByKeyPath == [4])
  }
}
