import RandomKit
import ShopbellEvents
import Testing

/// Threads make seeded changes at once. Whatever order they fall in, each observer must have seen
/// what a plain array of those changes gives.
@Suite(.timeLimit(.minutes(10))) struct StateModelTests {
  struct Change: Event, Equatable {
    let thread: Int
    let index: Int
    let amount: Int
  }

  static let threadCount = 4
  static let changeCount = 300

  static func script(seed: UInt64, thread: Int) -> [Change] {
    var random = SplitMix64(seed: seed * 100 + UInt64(thread))
    return (0..<changeCount).map {
      Change(thread: thread, index: $0, amount: Int.random(in: -2...2, using: &random))
    }
  }

  @Test(arguments: 1...10 as ClosedRange<UInt64>)
  func everyObserverOfALiveValueSeesOneHistoryAndEndsOnTheLatest(seed: UInt64) async {
    let (center, tokens) = (EventCenter(), TokenBag())
    let (total, other) = (LiveValue(0, center: center), LiveValue(0, center: center))
    let (history, joiners) = (Log<Int>(), Log<Log<Int>>())
    let (distinct, awaited, triples) = (Log<Int>(), Log<Int>(), Log<[Int]>())
    total.removeDuplicates().observe(handler: distinct.add).store(in: tokens)
    total.observeAsync { awaited.add($0) }.store(in: tokens)
    total.combineLatest(other).combineLatest(total.map { -$0 })
      .observe { triples.add([$0.0, $0.1, $1]) }.store(in: tokens)

    history.add(0)
    onThreads(Self.threadCount) { thread in
      for change in Self.script(seed: seed, thread: thread) {
        total.update {
          $0 += change.amount
          history.add($0)
        }
        if change.amount == 0 { other.update { $0 += 1 } }
        guard change.index.isMultiple(of: 60) else { continue }
        let joiner = Log<Int>()
        joiners.add(joiner)
        total.observe(handler: joiner.add).store(in: tokens)
      }
    }
    await center.settle()

    let amounts = (0..<Self.threadCount).flatMap { Self.script(seed: seed, thread: $0) }.map(
      \.amount)
    let sum = amounts.reduce(0, +)
    #expect(total.value == sum)
    #expect(awaited.values == history.values)
    #expect(distinct.values == history.values.withoutRepeats)
    #expect(triples.values.allSatisfy { $0[0] == -$0[2] })
    #expect(triples.values.last == [sum, amounts.count { $0 == 0 }, -sum])
    for seen in joiners.values.map(\.values) {
      #expect(!seen.isEmpty && seen == Array(history.values.suffix(seen.count)))
    }
  }

  @Test(arguments: 1...10 as ClosedRange<UInt64>)
  func pipelinesKeepEachThreadsOrderAndLoseNothing(seed: UInt64) async {
    let (center, clock, tokens) = (EventCenter(), SteppedClock(), TokenBag())
    let relay = DelegateRelay<Change>()
    let merged = center.events(of: Change.self).merge(with: relay)
    let (scanned, batched, first) = (Log<(Change?, Int)>(), Log<[Change]>(), Log<Change>())
    merged.scan((Change?.none, 0)) { ($1, $0.1 + $1.amount) }.observe(handler: scanned.add)
      .store(in: tokens)
    merged.collect(for: .seconds(1), clock: clock).observe(handler: batched.add).store(in: tokens)
    merged.prefix(100).observe(handler: first.add).store(in: tokens)

    onThreads(Self.threadCount) { thread in
      for change in Self.script(seed: seed, thread: thread) {
        if change.amount > 0 { center.post(change) } else { relay.send(change) }
      }
    }
    await clock.advance(by: .seconds(1))

    let changes = scanned.values.compactMap(\.0)
    var sum = 0
    #expect(
      scanned.values.map(\.1)
        == changes.map {
          sum += $0.amount
          return sum
        })
    #expect(first.values.count == 100)
    for thread in 0..<Self.threadCount {
      let script = Self.script(seed: seed, thread: thread)
      #expect(changes.filter { $0.thread == thread } == script)
      #expect(batched.values.joined().filter { $0.thread == thread } == script)
      #expect(script.starts(with: first.values.filter { $0.thread == thread }))
    }
  }
}

extension [Int] {
  fileprivate var withoutRepeats: [Int] { reduce(into: []) { if $0.last != $1 { $0.append($1) } } }
}
