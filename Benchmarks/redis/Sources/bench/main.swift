import BenchmarkSupport
import Foundation
import ShopbellEvents

guard let url = ProcessInfo.processInfo.environment["REDIS_URL"] else {
  fatalError("Run this with Scripts/bench redis")
}
let tools = RedisTools(url: url)

/// Runs `body` with new instances on an empty Redis.
@MainActor
func withInstances(_ count: Int, _ body: ([Instance]) async throws -> Double) async throws -> Double
{
  try tools.removeEverything()
  var instances: [Instance] = []
  for _ in 0..<count { instances.append(try await Instance(url)) }
  let result = try await body(instances)
  for instance in instances { await instance.bridge.close() }
  return result
}

@MainActor
func measureRate() async throws {
  let ids = 100_000..<400_000
  let json = String(
    decoding: try JSONEncoder().encode(Favorited(id: ids.lowerBound)), as: UTF8.self)
  func peer(clients: Int, pipeline: Int) throws -> Double {
    try tools.removeEverything()
    return try tools.timeEach([
      "-n", "\(ids.count)", "-c", "\(clients)", "-P", "\(pipeline)",
      "XADD", "favorited", "*", "json", json, "shopbell-id", "0123456789ab:100000:500",
    ])
  }
  let times = try await fastest(
    rounds: 5,
    ofAsync: [
      { try min(peer(clients: 1, pipeline: 500), peer(clients: 50, pipeline: 100)) },
      {
        try await withInstances(1) { all in
          try await Stopwatch.wall.time { try await all[0].send(ids) } / Double(ids.count)
        }
      },
      {
        try await withInstances(2) { all in
          try await Stopwatch.wall.time { try await all[1].hear(ids, from: all[0]) }
            / Double(ids.count)
        }
      },
    ])
  var table = ResultTable("Each event of \(json.utf8.count) bytes, elapsed", peer: "Pipelined XADD")
  table.add("Posted and flushed", ours: times[1], peer: times[0], target: .timesFaster(0.5))
  table.add("Also heard by a second bridge", ours: times[2], peer: times[0])
  print(table)
}

@MainActor
func measureLatency() async throws {
  let count = 2000
  let times = try await fastest(
    rounds: 5,
    ofAsync: [
      { try tools.timeEach(["-n", "\(count * 5)", "-c", "1", "PING"]) },
      {
        try await withInstances(1) { all in
          try await Task.detached {
            try await Stopwatch.wall.time {
              for id in 0..<count { try await all[0].send(id..<id + 1) }
            }
          }.value / Double(count)
        }
      },
      { try await withInstances(2) { all in await rally(of: count, between: all) } },
    ])
  var table = ResultTable("One event at a time, mean", peer: "PING")
  table.add("Post and flush", ours: times[1] / 1000, peer: times[0] / 1000, unit: "µs")
  table.add(
    "Post to another bridge's observer", ours: times[2] / 1000, peer: times[0] / 1000, unit: "µs")
  print(table)
}

/// Two instances answer each other's events in turn. Returns the nanoseconds for each hop.
func rally(of count: Int, between instances: [Instance]) async -> Double {
  let (end, ending) = AsyncStream<Void>.makeStream()
  let tokens = instances.enumerated().map { side, instance in
    instance.center.observe(Favorited.self) { event in
      guard event.id % 2 != side else { return }
      if event.id == count - 1 { return ending.finish() }
      instance.center.post(Favorited(id: event.id + 1))
    }
  }
  let start = Stopwatch.wall.now
  instances[0].center.post(Favorited(id: 0))
  for await _ in end {}
  for token in tokens { token.cancel() }
  return (Stopwatch.wall.now - start) / Double(count)
}

@MainActor
func measureMemory() async throws {
  var table = ResultTable("Heap of a sender and a receiver", peer: "")
  let growth = try await withInstances(2) { all in
    var sizes: [Double] = []
    for start in stride(from: 0, to: 1_000_000, by: 10_000) {
      try await all[1].hear(start..<start + 10_000, from: all[0])
      sizes.append(Double(Heap.bytesInUse) / 1024)
    }
    // A bridge's threads may still hold a page, so each figure is the least of ten.
    let (early, late) = (sizes.prefix(10).min() ?? 0, sizes.suffix(10).min() ?? 0)
    table.add("In the first 100,000 events", ours: early, unit: "KiB")
    table.add("In the last 100,000 of a million", ours: late, unit: "KiB")
    return late - early
  }
  table.add("Growth", ours: max(0, growth), unit: "KiB", target: .atMost(256))
  print(table)
}

try await measureRate()
try await measureLatency()
try await measureMemory()
