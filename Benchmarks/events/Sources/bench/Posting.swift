import BenchmarkSupport
import Foundation
import ShopbellEvents

@MainActor
func measurePosting() -> ResultTable {
  var table = ResultTable("Posting, per post", peer: "Foundation")
  for count in [1, 10, 100, 1000] {
    let (ours, theirs, clock) = (Ours(observers: count), Theirs(observers: count), Clock())
    let (filtered, owned, main) = (
      Ours(observers: count, from: clock), EventCenter(), EventCenter()
    )
    let owners = (0..<count).map { _ in Clock() }
    for owner in owners { owned.observe(Tick.self, owner: owner) { consume($1.value) } }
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
        { watch.timeEach(of: posts) { owned.post(Tick(value: $0)) } },
        { watch.timeEach(of: posts * 4) { capturing.post(Tick(value: $0)) } },
      ])
    let target = ResultTable.Target.timesFaster(count == 1 ? 30 : 15)
    table.add("To \(count), by token", ours: times[1], peer: times[0], target: target)
    table.add("  each with its own captures", ours: times[5], peer: times[0])
    table.add("  of one sender", ours: times[2], peer: times[0])
    table.add("  main-actor event", ours: times[3], peer: times[0])
    table.add("  weak owners", ours: times[4], peer: times[0])
    keep((ours, theirs, filtered, owners, tokens, captures))
  }

  let (ours, theirs) = (Ours(observers: 1), Theirs(observers: 1))
  ours.center.observe(Wrapped<Int>.self, owner: ours.center) { center, _ in
    for value in 0..<10 { center.post(Tick(value: value)) }
  }
  let times = fastest(of: [
    { Stopwatch.thread.timeEach(of: 500) { _ in ours.center.post(Wrapped<Int>()) } / 10 },
    { Stopwatch.thread.timeEach(of: 5000) { theirs.center.post(Message(value: $0)) } },
  ])
  table.add("To 1, from a handler", ours: times[0], peer: times[1])
  keep((ours, theirs))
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
    } + [
      {
        Stopwatch.thread.timeEach(of: others.count) {
          senders.center.post(Tick(value: $0), from: others[$0])
        }
      }
    ])
  table.add("10,000 other types", ours: times[1], peer: times[0], target: .atMostTimes(1.75))
  table.add("10,000 other senders", ours: times[2], peer: times[0], target: .atMostTimes(1.75))
  table.add("  posting from each in turn", ours: times[3], peer: times[0])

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
