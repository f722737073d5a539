import BenchmarkSupport
import Foundation
import ShopbellEvents

@MainActor
func measurePosting() -> ResultTable {
  var table = ResultTable("Posting, per post", peer: "Foundation")
  for count in [1, 10, 100, 1000] {
    let (ours, theirs, clock) = (Ours(observers: count), Theirs(observers: count), Clock())
    let (filtered, main) = (Ours(observers: count, from: clock), EventCenter())
    let owned = Owners(count: count, areWeaklyReferenced: false)
    let shared = Owners(count: count, areWeaklyReferenced: true)
    let tokens = (0..<count).map { _ in main.observe(MainTick.self) { consume($0.value) } }

    let capturing = EventCenter()
    let captures = (0..<count).map { index in
      capturing.observe(Tick.self) { consume($0.value &+ index) }
    }

    let posts = 20_000 / count + 20
    let watch = Stopwatch.thread
    let times = fastest(
      rounds: 40,
      of: [
        { watch.timeEach(of: posts / 4) { theirs.center.post(Message(value: $0)) } },
        { watch.timeEach(of: posts * 4) { ours.center.post(Tick(value: $0)) } },
        { watch.timeEach(of: posts * 4) { filtered.center.post(Tick(value: $0), from: clock) } },
        { watch.timeEach(of: posts * 4) { main.post(MainTick(value: $0)) } },
        { watch.timeEach(of: posts * 2) { owned.center.post(Tick(value: $0)) } },
        { watch.timeEach(of: posts * 4) { capturing.post(Tick(value: $0)) } },
        { watch.timeEach(of: posts) { shared.center.post(Tick(value: $0)) } },
      ])
    let target = ResultTable.Target.timesFaster(count == 1 ? 30 : 15)
    table.add("To \(count), by token", ours: times[1], peer: times[0], target: target)
    table.add("  each with its own captures", ours: times[5], peer: times[0])
    table.add("  of one sender", ours: times[2], peer: times[0])
    table.add("  main-actor event", ours: times[3], peer: times[0])
    let ownerTargets: [Int: (alone: ResultTable.Target, shared: ResultTable.Target)] = [
      1: (.timesFaster(20), .timesFaster(12)), 100: (.timesFaster(6), .timesFaster(2.5)),
    ]
    table.add("  owners", ours: times[4], peer: times[0], target: ownerTargets[count]?.alone)
    table.add(
      "  owners that others hold weakly", ours: times[6], peer: times[0],
      target: ownerTargets[count]?.shared)
    keep((ours, theirs, filtered, owned, shared, tokens, captures))
  }
  return table
}

/// Each side posts once from outside, and its handler posts the rest. The outer post is included.
@MainActor
func measurePostingFromHandlers() -> ResultTable {
  var table = ResultTable("Posting to 1 from a handler, per post", peer: "Foundation")
  for count in [10, 1] {
    let (ours, theirs) = (Ours(observers: 1), Theirs(observers: 1))
    let token = ours.center.observe(Wrapped<Int>.self) { [center = ours.center] _ in
      for value in 0..<count { center.post(Tick(value: value)) }
    }
    let peerToken = theirs.center.addObserver(for: Trigger.self) { [center = theirs.center] _ in
      for value in 0..<count { center.post(Message(value: value)) }
    }
    let times = fastest(
      rounds: 40,
      of: [
        { Stopwatch.thread.timeEach(of: 2000) { _ in ours.center.post(Wrapped<Int>()) } },
        { Stopwatch.thread.timeEach(of: 400) { _ in theirs.center.post(Trigger()) } },
      ]
    ).map { $0 / Double(count + 1) }
    table.add("A handler posts \(count)", ours: times[0], peer: times[1], target: .timesFaster(6))
    token.cancel()
    theirs.center.removeObserver(peerToken)
    keep((ours, theirs))
  }
  return table
}

@MainActor
func measureSendersInTurn() -> ResultTable {
  var table = ResultTable("Posting from 10,000 senders in turn, per post", peer: "Foundation")
  let clocks = (0..<10_000).map { _ in Clock() }
  var (ours, theirs) = (Ours(observers: 0), Theirs(observers: 0))
  ours.tokens = clocks.map { ours.center.observe(Tick.self, from: $0) { consume($0.value) } }
  theirs.tokens = clocks.map {
    theirs.center.addObserver(of: $0, for: Message.self) { consume($0.value) }
  }
  let cases = [
    ("Each has an observer", ours, theirs),
    ("One observer hears all", Ours(observers: 1), Theirs(observers: 1)),
  ]
  for (work, ours, theirs) in cases {
    func time(_ post: (Int) -> Void) -> Double { Stopwatch.thread.timeEach(of: clocks.count, post) }
    let times = fastest(of: [
      { time { ours.center.post(Tick(value: $0), from: clocks[$0]) } },
      { time { theirs.center.post(Message(value: $0), subject: clocks[$0]) } },
    ])
    table.add(work, ours: times[0], peer: times[1], target: .timesFaster(5))
  }
  keep(cases)
  return table
}

@MainActor
func measureScaling() -> ResultTable {
  var table = ResultTable("Posting to 1 under load, per post", peer: "Unloaded")
  let (clock, others) = (Clock(), (0..<10_000).map { _ in Clock() })
  let alone = Ours(observers: 1, from: clock)
  var (types, senders) = (Ours(observers: 1, from: clock), Ours(observers: 1, from: clock))
  func observe<E: Event>(_ type: E.Type) -> EventToken { types.center.observe(type) { _ in } }
  types.tokens += eventTypes(count: 10_000).map { observe($0) }
  senders.tokens += others.map { senders.center.observe(Tick.self, from: $0) { consume($0.value) } }

  let times = fastest(
    rounds: 40,
    of: [alone, types, senders].map { ours in
      { Stopwatch.thread.timeEach(of: 50_000) { ours.center.post(Tick(value: $0), from: clock) } }
    })
  table.add("10,000 other types", ours: times[1], peer: times[0], target: .atMostTimes(1.75))
  table.add("10,000 other senders", ours: times[2], peer: times[0], target: .atMostTimes(1.75))

  let shared = Ours(observers: 1)
  let threads = fastest(
    rounds: 40,
    of: [1, 2].flatMap { count in
      [\.elapsed, \.processor].map { (figure: KeyPath<ThreadTimes, Double>) in
        { ThreadTimes(postingTo: shared.center, threads: count)[keyPath: figure] }
      }
    })
  table.add("Two threads, elapsed", ours: threads[2], peer: threads[0], target: .atMostTimes(1))
  table.add("  processor time", ours: threads[3], peer: threads[1])
  keep((alone, types, senders, shared, others))
  return table
}
