import BenchmarkSupport
import Foundation

func measure(shopbell: String, floor floorPath: String) throws {
  let small = try Server.store(shopbell, customers: 1000)
  defer { small.stop() }
  let large = try Server.store(shopbell, customers: 100_000)
  defer { large.stop() }
  let reply = try small.fetch(
    "/inApps/v1/transactions/2000000000000001", ["--header", Load.authorization])
  let floor = try Server([floorPath, "\(reply.utf8.count)"])
  defer { floor.stop() }

  let times = try fastest(
    rounds: 8,
    of: [(small, 1000), (floor, 1000), (large, 100_000)].map { server, count in
      { try Load(on: server, transactions: count).microsecondsEach }
    })
  var speed = ResultTable("Server processor time for one request", peer: "Compared with")
  speed.add(
    "Get Transaction Info (\(reply.utf8.count) bytes), and libevent with one signature",
    ours: times[0], peer: times[1], unit: "µs", target: .atMostTimes(2))
  speed.add(
    "With 100,000 customers, and with 1,000", ours: times[2], peer: times[0], unit: "µs",
    target: .atMostTimes(1.5))
  print(speed)

  // The first second gives each connection its buffers.
  _ = try Load(on: small, transactions: 1000, connections: 200)
  let before = try small.residentMegabytes()
  var requests = 0
  while requests < 100_000 {
    requests += try Load(on: small, transactions: 1000, connections: 200).requests
  }
  var memory = ResultTable("Resident memory", peer: "Before")
  memory.add(
    "After \(requests) requests from 200 connections", ours: try small.residentMegabytes(),
    peer: before, unit: "MB", target: .atMostTimes(1.05))
  memory.add("With 100,000 subscribers", ours: try large.residentMegabytes(), unit: "MB")
  print(memory)
}

try measure(shopbell: CommandLine.arguments[1], floor: CommandLine.arguments[2])
