import BenchmarkSupport
import Foundation
import ShopbellEvents
import Synchronization

@MainActor
func measureState() -> ResultTable {
  var table = ResultTable("Live values and pipelines, per value", peer: "Foundation")
  let (theirs, center, live) = (Theirs(observers: 1), EventCenter(), LiveValue(0))
  let tokens = [
    live.observe { consume($0) },
    center.events(of: Tick.self).map(\.value).filter { $0 >= 0 }.removeDuplicates()
      .observe { consume($0) },
  ]
  // A value that has been read, as any real one has, but that nothing tracks.
  consume(live.value)

  let watch = Stopwatch.thread
  let times = fastest(
    rounds: 40,
    of: [
      { watch.timeEach(of: 5000) { theirs.center.post(Message(value: $0)) } },
      { watch.timeEach(of: 50_000) { live.value = $0 } },
      { watch.timeEach(of: 50_000) { _ in consume(live.value) } },
      { watch.timeEach(of: 50_000) { center.post(Tick(value: $0)) } },
    ])
  table.add("A change, with one observer", ours: times[1], peer: times[0], target: .timesFaster(8))
  table.add("A read", ours: times[2], peer: times[0])
  table.add(
    "map, filter, removeDuplicates, observe", ours: times[3], peer: times[0],
    target: .timesFaster(10))
  if let count = Heap.allocations(during: {
    for value in 0..<1000 { center.post(Tick(value: value)) }
  }) {
    table.add("  allocations", ours: Double(count) / 1000, unit: "", target: .atMost(0))
  }
  keep((theirs, tokens, live))
  return table
}

@MainActor
func measureAsyncHandlers() async throws -> ResultTable {
  var table = ResultTable("An async handler, elapsed per event", peer: "A Task for each")
  let times = try await fastest(ofAsync: [
    {
      let (center, countdown) = (EventCenter(), Countdown())
      let token = center.observeAsync(Tick.self) { await countdown.handle($0.value) }
      defer { token.cancel() }
      return await countdown.timeEach { center.post(Tick(value: $0)) }
    },
    {
      let (center, countdown) = (NotificationCenter(), Countdown())
      let token = center.addObserver(for: Message.self) { message in
        Task.detached { [value = message.value] in await countdown.handle(value) }
      }
      defer { center.removeObserver(token) }
      return await countdown.timeEach { center.post(Message(value: $0)) }
    },
    {
      let countdown = Countdown()
      return await countdown.timeEach { value in Task.detached { await countdown.handle(value) } }
    },
  ])
  table.add("One at a time, in order", ours: times[0], peer: times[2], target: .timesFaster(5))
  table.add("  when Foundation's observer makes the Task", ours: times[0], peer: times[1])
  return table
}

/// Times events from the first post until the last has been handled.
private final class Countdown: Sendable {
  private static let eventCount = 20_000
  private let remaining = Atomic(eventCount)
  private let done = AsyncStream<Void>.makeStream()

  func handle(_ value: Int) async {
    consume(value)
    if remaining.subtract(1, ordering: .relaxed).newValue == 0 { done.continuation.finish() }
  }

  @MainActor
  func timeEach(_ post: (Int) -> Void) async -> Double {
    let elapsed = await Stopwatch.wall.time {
      for value in 0..<Self.eventCount { post(value) }
      for await _ in done.stream {}
    }
    return elapsed / Double(Self.eventCount)
  }
}
