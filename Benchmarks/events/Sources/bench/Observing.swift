import BenchmarkSupport
import Foundation
import ShopbellEvents

@MainActor
func measureObserving() -> ResultTable {
  var table = ResultTable("Observe and cancel", peer: "Foundation")
  for count in [0, 10_000] {
    let (ours, theirs, owner) = (Ours(observers: count), Theirs(observers: count), Clock())
    // Enough cycles for each batch to pay for compacting the list.
    func time(_ cycle: () -> Void) -> Double {
      Stopwatch.thread.timeEach(of: 20_000) { _ in cycle() }
    }
    let times = fastest(of: [
      {
        time {
          theirs.center.removeObserver(
            theirs.center.addObserver(for: Message.self) { consume($0.value) })
        }
      },
      { time { ours.center.observe(Tick.self) { consume($0.value) }.cancel() } },
      { time { ours.center.observe(Tick.self, owner: owner) { consume($1.value) }.cancel() } },
    ])
    table.add("With \(count) present", ours: times[1], peer: times[0], target: .timesFaster(3))
    table.add("  weak owner", ours: times[2], peer: times[0])
    keep((ours, theirs))
  }
  let times = fastest(of: [
    { Stopwatch.thread.timeEach(of: 5000) { _ in keep(EventCenter()) } },
    { Stopwatch.thread.timeEach(of: 5000) { _ in keep(NotificationCenter()) } },
  ])
  table.add("Create and free a center", ours: times[0], peer: times[1])
  return table
}

@MainActor
func measureHeap() -> ResultTable {
  var table = ResultTable("Heap", peer: "Foundation")
  let count = 10_000
  let clocks = (0..<count).map { _ in Clock() }

  /// Counts the tokens, the array of them, and what the first post builds.
  func bytesEach<Token>(post: () -> Void, observe: (Clock) -> Token) -> Double {
    var tokens: [Token] = []
    let growth = Heap.growth {
      tokens = clocks.map(observe)
      post()
    }
    keep(tokens)
    return Double(growth) / Double(count)
  }
  func oursEach<Token>(_ observe: (EventCenter, Clock) -> Token) -> Double {
    let center = EventCenter()
    return bytesEach(post: { center.post(Tick(value: 0)) }, observe: { observe(center, $0) })
  }
  let foundation = NotificationCenter()
  let peer = bytesEach(
    post: { foundation.post(Message(value: 0)) },
    observe: { _ in foundation.addObserver(for: Message.self) { consume($0.value) } })
  let plain = oursEach { center, _ in center.observe(Tick.self) { consume($0.value) } }
  let owned = oursEach { center, clock in
    _ = center.observe(Tick.self, owner: clock) { consume($1.value) }
  }
  let filtered = oursEach { $0.observe(Tick.self, from: $1) { consume($0.value) } }
  table.add("Per observer", ours: plain, peer: peer, unit: "B", target: .atMost(256))
  table.add("  weak owner", ours: owned, peer: peer, unit: "B")
  table.add("  of a sender of its own", ours: filtered, peer: peer, unit: "B")

  func allocationsEach(_ post: (Int) -> Void) -> Double? {
    post(0)
    return Heap.allocations { (0..<1000).forEach(post) }.map { Double($0) / 1000 }
  }
  let (ours, theirs, owners) = (Ours(observers: 10), Theirs(observers: 10), EventCenter())
  for clock in clocks.prefix(10) { owners.observe(Tick.self, owner: clock) { consume($1.value) } }
  if let plain = allocationsEach({ ours.center.post(Tick(value: $0)) }),
    let owned = allocationsEach({ owners.post(Tick(value: $0)) }),
    let peer = allocationsEach({ theirs.center.post(Message(value: $0)) })
  {
    table.add("Allocations per post to 10", ours: plain, peer: peer, unit: "", target: .atMost(0))
    table.add("  weak owners", ours: owned, peer: peer, unit: "")
  }
  keep((ours, theirs, clocks))
  return table
}
