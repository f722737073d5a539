import BenchmarkSupport
import Foundation
import ShopbellEvents
import ShopbellSQLite
import ShopbellSimulator

/// The work that both builds of this program measure, and how many times as fast ours should be.
private let rows: [(work: String, target: Double)] = [
  ("A renewal among 10,000", 1.5),
  ("The same, with an observer that reads each notification", 0.9),
  ("A renewal among 2,000 with SQLite, elapsed", 0.9),
  ("An advance with nothing due", 0.9),
  ("An idle jump of 100 years", 0.9),
  ("One subscriber-year: open, buy, 12 renewals", 0.9),
  ("The same with SQLite, elapsed", 0.9),
  ("A sequence of the fault search, elapsed", 0.9),
]

/// Has this program and the release's build of it take turns at each row, one batch at a time.
func compare(withRelease path: String) throws {
  let builds = try [CommandLine.arguments[0], path].map(Sampler.init)
  var table = ResultTable("Simulator: this tree beside the last release", peer: "Release")
  for (index, row) in rows.enumerated() {
    let best = try fastest(
      rounds: 20, of: builds.map { build in { try build.measure(row: index) } })
    table.add(row.work, ours: best[0], peer: best[1], target: .timesFaster(row.target))
  }
  print(table)
}

/// Reads the numbers of rows, and answers each with the figure of one batch.
func serveSamples() async throws {
  let folder = FileManager.default.temporaryDirectory.appending(path: "shopbell-\(UUID())")
  defer { try? FileManager.default.removeItem(at: folder) }
  let newLedger = { try SQLiteLedger(folder: folder.appending(path: "\(UUID())")) }
  let store = try makeStore(subscribers: 10_000)
  let stored = try makeStore(subscribers: 2000, ledger: newLedger())
  var search = try makeSearch()
  search.seeds = 0..<200
  let batches: [() async throws -> Double] = [
    { try monthCost(store) / 10_000 },
    {
      let token = store.center.observe(IssuedNotification.self) {
        precondition($0.transaction?.productId == $0.renewalInfo?.productId)
      }
      defer { token.cancel() }
      return try monthCost(store) / 10_000
    },
    { try monthCost(stored, .wall) / 2000 }, { try secondCost(store) },
    { try jumpCost(.years(100)) }, { try yearCost(ledger: nil) },
    { try yearCost(ledger: newLedger()) }, { 1e9 / Double(try await sequencesPerSecond(search)) },
  ]
  while let row = readLine().flatMap({ Int($0) }) {
    try FileHandle.standardOutput.write(contentsOf: JSONEncoder().encode(await batches[row]()))
  }
}

/// One build of this program, waiting to be asked for a batch. It ends when this is freed.
private final class Sampler {
  private let (process, input, output) = (Process(), Pipe(), Pipe())

  init(program: String) throws {
    (process.executableURL, process.arguments) = (URL(filePath: program), ["--sample"])
    (process.standardInput, process.standardOutput) = (input, output)
    try process.run()
    // The first answer shows that its stores are ready, so the two builds never work at once.
    _ = try measure(row: 0)
  }

  deinit { try? input.fileHandleForWriting.close() }

  func measure(row: Int) throws -> Double {
    try input.fileHandleForWriting.write(contentsOf: Data("\(row)\n".utf8))
    return try JSONDecoder().decode(Double.self, from: output.fileHandleForReading.availableData)
  }
}
