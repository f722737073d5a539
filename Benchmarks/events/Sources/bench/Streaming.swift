import BenchmarkSupport
import ShopbellEvents

private let eventCount = 50_000

@MainActor
func measureStreaming() async throws -> ResultTable {
  var table = ResultTable("Stream to one consumer, per event", peer: "AsyncStream")
  for (work, isLive) in [("While it is being posted to", true), ("After the last post", false)] {
    let times = try await fastest(ofAsync: [
      {
        let center = EventCenter()
        return await time(center.stream(of: Tick.self), isLive: isLive) {
          for value in 0..<eventCount { center.post(Tick(value: value)) }
        }
      },
      {
        let (stream, continuation) = AsyncStream<Tick>.makeStream()
        return await time(stream, isLive: isLive) {
          for value in 0..<eventCount { continuation.yield(Tick(value: value)) }
        }
      },
    ])
    table.add(work, ours: times[0], peer: times[1], target: isLive ? .timesFaster(10) : nil)
  }
  return table
}

/// The time from the first post to the last read, for each event.
@concurrent
private func time(
  _ events: some AsyncSequence<Tick, Never> & Sendable, isLive: Bool,
  produce: @escaping @Sendable () -> Void
) async -> Double {
  let start = Stopwatch.wall.now
  let producer = Task.detached { produce() }
  if !isLive { await producer.value }
  var expected = 0
  for await event in events {
    precondition(event.value == expected)
    expected += 1
    if expected == eventCount { break }
  }
  await producer.value
  return (Stopwatch.wall.now - start) / Double(eventCount)
}
