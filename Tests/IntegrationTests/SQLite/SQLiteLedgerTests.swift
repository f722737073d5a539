import Foundation
import ShopbellSQLite
import ShopbellSimulator
import TestSupport
import Testing

struct SQLiteLedgerTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func record(_ key: Int, _ value: String?) -> LedgerRecord {
    LedgerRecord(kind: "it's", key: key, value: value.map { Data($0.utf8) })
  }

  private func news(since revision: Int64) throws -> [LedgerRecord] {
    var seen: [LedgerRecord] = []
    _ = try SQLiteLedger(folder: folder.url).update(since: revision) {
      seen = $0
      return []
    }
    return seen
  }

  @Test func tellsEachReaderTheLatestOfWhatItMissed() throws {
    let ledger = try SQLiteLedger(folder: folder.url)
    #expect(
      try ledger.update(since: 0) { _ in [record(1, "1"), record(2, "2"), record(.min, "")] } == 1)
    #expect(
      try ledger.update(since: 1) { _ in [record(1, "3"), record(2, nil), record(1, "4")] } == 2)

    #expect(try news(since: 0) == [record(.min, ""), record(2, nil), record(1, "4")])
    #expect(try news(since: 1) == [record(2, nil), record(1, "4")])
    #expect(try news(since: 2) == [])
  }

  @Test func writesNothingForNoChangeOrAnError() throws {
    let ledger = try SQLiteLedger(folder: folder.file("new/folder"))
    let before = try Data(contentsOf: ledger.url)
    #expect(try ledger.update(since: 0) { _ in [] } == 0)
    #expect(throws: CancellationError.self) {
      try ledger.update(since: 0) { _ in throw CancellationError() }
    }
    #expect(try Data(contentsOf: ledger.url) == before)
    #expect(try ledger.update(since: 0) { _ in [record(1, "1")] } == 1)
  }

  @Test func writersThatCreateItAtOnceLoseNoUpdate() throws {
    DispatchQueue.concurrentPerform(iterations: 4) { _ in
      #expect(throws: Never.self) {
        let ledger = try SQLiteLedger(folder: folder.url, lockTimeout: .seconds(120))
        var (revision, count): (Int64, Int) = (0, 0)
        for _ in 0..<15 {
          revision = try ledger.update(since: revision) { news in
            count =
              try (news.last?.value.map { try JSONDecoder().decode(Int.self, from: $0) } ?? count)
              + 1
            return [record(0, "\(count)")]
          }
        }
      }
    }
    #expect(try news(since: 0) == [record(0, "60")])
  }

  @Test func givesUpOnALockThatIsKept() throws {
    let holder = try SQLiteLedger(folder: folder.url)
    let waiter = try SQLiteLedger(folder: folder.url, lockTimeout: .milliseconds(20))
    _ = try holder.update(since: 0) { _ in
      for ledger in [waiter, holder] {
        let failure = #expect(throws: SQLiteLedger.Failure.self) {
          try ledger.update(since: 0) { $0 }
        }
        #expect(failure?.code == .busy)
      }
      return [record(1, "1")]
    }
    #expect(try waiter.update(since: 0) { _ in [] } == 1)
  }

  @Test(.enabled(if: Executable.system("sqlite3") != nil))
  func undoesTheHalfWrittenChangeOfAKilledProcess() async throws {
    let records = (0..<200).map { record($0, String(repeating: "1", count: 2000)) }
    let ledger = try SQLiteLedger(folder: folder.url)
    _ = try ledger.update(since: 0) { _ in records }
    let before = try Data(contentsOf: ledger.url)

    // With so small a cache, SQLite writes to the file before it commits.
    let script = """
      PRAGMA cache_size = 1; BEGIN; UPDATE records SET value = replace(value, '1', '2');
      .shell kill -9 $PPID
      """
    let killed = try await #require(Executable.system("sqlite3")).run(
      [ledger.url.path], input: Data(script.utf8))
    try #require(killed.status == 137)
    try #require(try Data(contentsOf: ledger.url) != before)
    #expect(try news(since: 0) == records)
  }

  @Test func saysSoWhenItsFileIsDeleted() throws {
    let ledger = try SQLiteLedger(folder: folder.url)
    try FileManager.default.removeItem(at: ledger.url)
    let failure = #expect(throws: SQLiteLedger.Failure.self) {
      try ledger.update(since: 0) { _ in [record(1, "1")] }
    }
    #expect(failure?.reason == "was moved or deleted while it was in use")
  }

  @Test func aFileIsNoFolder() throws {
    let file = try folder.write("notes", to: "file")
    #expect(
      #expect(throws: SQLiteLedger.Failure.self) { try SQLiteLedger(folder: file) }?.path
        == file.path)
  }
}
