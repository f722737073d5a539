import BenchmarkSupport
import Foundation
import ShopbellSQLite
import ShopbellSimulator
import ShopbellStore

/// What advancing the clock costs, as the store and the jump grow.
func benchmarkScale() throws {
  var scale = ResultTable("Simulator: a large case beside a small one", peer: "Small")
  let small = try makeStore(subscribers: 10_000)
  var large: StoreSimulator?
  let bytes = try Heap.growth {
    large = try makeStore(subscribers: 100_000)
    try large?.perform(.advance(by: .years(1)))
  }
  guard let large else { return }
  try small.perform(.advance(by: .years(1)))

  let renewal = try fastest(
    rounds: 5, of: [{ try monthCost(small) / 10_000 }, { try monthCost(large) / 100_000 }])
  scale.add(
    "A renewal among 100,000, and among 10,000", ours: renewal[1], peer: renewal[0],
    target: .atMostTimes(1.5))

  // The clock stands on the 26th, when nobody subscribed, so these seconds bring nothing due.
  let idle = try fastest(rounds: 5, of: [{ try secondCost(small) }, { try secondCost(large) }])
  scale.add("An advance with nothing due, likewise", ours: idle[1], peer: idle[0])

  let jump = try fastest(
    rounds: 5, of: [{ try jumpCost(.days(1)) }, { try jumpCost(.years(100)) }])
  scale.add("An idle jump of 100 years, and of a day", ours: jump[1], peer: jump[0])
  scale.add(
    "Heap per transaction, 100,000 subscriber-years", ours: Double(bytes) / 1_300_000, unit: "B",
    target: .atMost(500))
  print(scale)
  try benchmarkLedger()
}

private func benchmarkLedger() throws {
  var table = ResultTable("Simulator: in memory beside SQLite (elapsed time)", peer: "SQLite")
  let folder = FileManager.default.temporaryDirectory.appending(path: "shopbell-\(UUID())")
  defer { try? FileManager.default.removeItem(at: folder) }
  let newLedger = { try SQLiteLedger(folder: folder.appending(path: "\(UUID())")) }

  let year = try fastest(
    rounds: 15, of: [{ try yearCost(ledger: nil) }, { try yearCost(ledger: newLedger()) }])
  table.add(
    "One subscriber-year: open, buy, 12 renewals", ours: year[0] / 1000, peer: year[1] / 1000,
    unit: "µs")

  let stores = [
    try makeStore(subscribers: 2000), try makeStore(subscribers: 2000, ledger: newLedger()),
  ]
  let renewal = try fastest(
    rounds: 5,
    of: [{ try monthCost(stores[0], .wall) / 2000 }, { try monthCost(stores[1], .wall) / 2000 }])
  table.add("A renewal among 2,000", ours: renewal[0] / 1000, peer: renewal[1] / 1000, unit: "µs")
  print(table)
}

private func makeCatalog() throws -> Catalog {
  try Catalog(products: [
    .subscription("com.example.app.pro.monthly", price: "4.99", period: .months(1), group: "pro")
  ])
}

/// Subscribers who joined over 25 days, so that their renewals are spread as real ones are.
func makeStore(subscribers: Int, ledger: (any Ledger)? = nil) throws -> StoreSimulator {
  let store = try StoreSimulator(catalog: makeCatalog(), ledger: ledger)
  let product = store.catalog.products[0].id
  for customer in 0..<subscribers {
    try store.perform(.buy("customer \(customer)", product))
    if (customer + 1).isMultiple(of: subscribers / 1000) {
      try store.perform(.advance(by: .minutes(36)))
    }
  }
  try store.perform(.advance(by: .seconds(1)))
  return store
}

func monthCost(_ store: StoreSimulator, _ watch: Stopwatch = .thread) throws -> Double {
  try watch.time { try store.perform(.advance(by: .months(1))) }
}

func secondCost(_ store: StoreSimulator) throws -> Double {
  try Stopwatch.thread.timeEach(of: 1000) { _ in try store.perform(.advance(by: .seconds(1))) }
}

func jumpCost(_ span: TimeSpan) throws -> Double {
  let store = try StoreSimulator(catalog: makeCatalog())
  return try Stopwatch.thread.timeEach(of: 50) { _ in try store.perform(.advance(by: span)) }
}

func yearCost(ledger: (any Ledger)?) throws -> Double {
  let catalog = try makeCatalog()
  return try Stopwatch.wall.time {
    let store = try StoreSimulator(catalog: catalog, ledger: ledger)
    try store.perform(.buy("alice", catalog.products[0].id), .advance(by: .years(1)))
  }
}
