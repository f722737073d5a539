import Foundation
import ShopbellSQLite
import ShopbellSimulator
import TestSupport
import Testing

/// What a step writes shows whether its cost grows with the history. Nothing here is timed.
@Suite struct LongHistoryTests {
  private struct MeasuredLedger: Ledger {
    let inner: SQLiteLedger
    let sizes = Log<Int>()

    func update(since revision: Int64, _ change: ([LedgerRecord]) throws -> [LedgerRecord]) throws
      -> Int64
    {
      try inner.update(since: revision) { news in
        let records = try change(news)
        for record in records { sizes.append(record.value?.count ?? 1) }
        return records
      }
    }
  }

  @Test(arguments: [
    "buy a pass", "buy N pro.monthly; fail-billing N; clear; reset",
  ])
  func aLateRoundWritesNoMoreThanAnEarlyOne(round: String) throws {
    let folder = try TemporaryFolder()
    let ledger = MeasuredLedger(inner: try SQLiteLedger(folder: folder.url))
    let shop = try Shop(ledger: ledger)
    let written = try (100..<200).map { number in
      try shop.run(round.replacing("N", with: "c\(number)"))
      return ledger.sizes.take().reduce(0, +)
    }
    #expect(written[99] <= written[20] + 10)
  }
}
