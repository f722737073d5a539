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

/// Runs this program and the release's build of it in turn, and keeps the best of each.
func compare(withRelease path: String) throws {
  var best = [[Double]](repeating: rows.map { _ in .infinity }, count: 2)
  for _ in 0..<3 {
    for (side, program) in [CommandLine.arguments[0], path].enumerated() {
      best[side] = zip(best[side], try sample(of: program)).map(min)
    }
  }
  var table = ResultTable("Simulator: this tree beside the last release", peer: "Release")
  for (index, row) in rows.enumerated() {
    table.add(
      row.work, ours: best[0][index], peer: best[1][index],
      target: .timesFaster(row.target))
  }
  print(table)
}

/// Prints one figure for each row, as JSON.
func printSample() async throws {
  let folder = FileManager.default.temporaryDirectory.appending(path: "shopbell-\(UUID())")
  defer { try? FileManager.default.removeItem(at: folder) }
  let newLedger = { try SQLiteLedger(folder: folder.appending(path: "\(UUID())")) }
  let store = try makeStore(subscribers: 10_000)
  let stored = try makeStore(subscribers: 2000, ledger: newLedger())
  var figures = try fastest(
    rounds: 5,
    of: [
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
      { try yearCost(ledger: newLedger()) },
    ])
  figures.append(1e9 / Double(try await sequencesPerSecond(makeSearch())))
  print(figures)
}

private func sample(of program: String) throws -> [Double] {
  let (process, output) = (Process(), Pipe())
  process.executableURL = URL(filePath: program)
  (process.arguments, process.standardOutput) = (["--sample"], output)
  try process.run()
  defer { process.waitUntilExit() }
  return try JSONDecoder().decode(
    [Double].self, from: output.fileHandleForReading.readToEnd() ?? Data())
}
