import BenchmarkSupport
import ShopbellFaults
import ShopbellSimulator
import ShopbellStore

private struct App: AppDriver {
  let queue: PaymentQueue
  let entitlements: Entitlements

  init(_ launch: AppLaunch) {
    queue = PaymentQueue(backend: launch.backend)
    entitlements = Entitlements(
      queue: queue, verifier: launch.verifier, grants: launch.disk.grantStore(), clock: launch.clock
    )
  }

  func buy(_ productId: String) async throws {
    try await queue.purchase(Payment(productId: productId))
  }
  func restore() async throws { try await queue.restore() }
  func settle() async { await queue.settle() }

  func granted() -> Granted {
    Granted(access: entitlements.productIds, units: ["coins": entitlements.units(of: "coins")])
  }
}

func makeSearch() throws -> FaultSearch {
  let catalog = try Catalog(products: [
    .consumable("coins", price: "0.99"), .nonConsumable("unlock", price: "19.99"),
    .subscription("pro.monthly", price: "9.99", period: .months(1), group: "plans"),
    .subscription("pro.yearly", price: "99.99", period: .years(1), group: "plans"),
    .subscription("basic.monthly", price: "4.99", period: .months(1), group: "plans", level: 2),
  ])
  var search = FaultSearch(catalog: catalog) { App($0) }
  search.seeds = 0..<1000
  return search
}

/// Searches an app on `Entitlements`, as the search does by default and on one processor.
func benchmarkFaultSearch() async throws {
  let search = try makeSearch()
  var serial = search
  serial.sequencesAtOnce = 1

  var best = (parallel: 0, serial: 0)
  for _ in 0..<5 {
    best.parallel = max(best.parallel, try await sequencesPerSecond(search))
    best.serial = max(best.serial, try await sequencesPerSecond(serial))
  }
  print(
    """
    Fault search of an app on Entitlements (best of 5 runs of 1,000 twenty-step sequences)
    \(best.parallel) sequences a second, \(search.sequencesAtOnce) at once as by default \
    (target >= 1000: \(best.parallel >= 1000 ? "met" : "MISSED"))
    \(best.serial) sequences a second, one at a time

    """)
}

func sequencesPerSecond(_ search: FaultSearch) async throws -> Int {
  let nanoseconds = try await Stopwatch.wall.time {
    if let fault = try await search.run() { fatalError("\(fault)") }
  }
  return Int(Double(search.seeds.count) * 1e9 / nanoseconds)
}
