import Foundation
import ShopbellSQLite
import ShopbellSimulator
import TestSupport
import Testing

struct SQLiteDamageTests {
  private let folder: TemporaryFolder
  private let file: URL
  private let records = (0..<60).map {
    LedgerRecord(
      kind: "sale", key: $0, value: Data("[\(String(repeating: "7,", count: 60))7]".utf8))
  }

  init() throws {
    folder = try TemporaryFolder()
    file = folder.file("ledger.sqlite")
    _ = try SQLiteLedger(folder: folder.url).update(since: 0) { _ in records }
  }

  private func expectRefusal(_ code: SQLiteLedger.Failure.Code) throws {
    let before = try Data(contentsOf: file)
    let failure = #expect(throws: SQLiteLedger.Failure.self) {
      try SQLiteLedger(folder: folder.url)
    }
    #expect(failure?.code == code)
    #expect(failure?.description.hasPrefix(file.path) == true)
    #expect(try Data(contentsOf: file) == before)
  }

  @Test(
    .enabled(if: Executable.system("sqlite3") != nil),
    arguments: [
      ("PRAGMA user_version = 2", .newer), ("PRAGMA application_id = 0", .foreign),
      ("PRAGMA journal_mode = WAL; PRAGMA user_version = 2", .newer),
      ("PRAGMA user_version = 0", .damaged), ("DROP TABLE records", .damaged),
      ("UPDATE records SET value = '{}' WHERE key = 5", .damaged),
      ("UPDATE records SET value = NULL WHERE key = 5", .damaged),
      ("UPDATE records SET revision = 0 WHERE key = 5", .damaged),
      ("DELETE FROM records WHERE key = 5", .damaged), ("DELETE FROM head", .damaged),
    ] as [(String, SQLiteLedger.Failure.Code)])
  func refusesAnEditedFile(edit: String, code: SQLiteLedger.Failure.Code) async throws {
    let result = try await #require(Executable.system("sqlite3")).run([file.path, edit])
    try #require(result.status == 0)
    try expectRefusal(code)
  }

  @Test func refusesAnotherKindOfFile() throws {
    try folder.write(String(repeating: "Shopping list\n", count: 50), to: "ledger.sqlite")
    try expectRefusal(.foreign)
  }

  @Test func refusesATruncatedFile() throws {
    let whole = try Data(contentsOf: file)
    for length in [0, 1, 100, 4096, whole.count / 2, whole.count - 4096, whole.count - 1] {
      try whole.prefix(length).write(to: file)
      try expectRefusal(length == 1 ? .foreign : .damaged)
    }
  }

  @Test func aFlippedBitIsRefusedOrHarmless() throws {
    let whole = try Data(contentsOf: file)
    var random = SplitMix64(seed: 3)
    var refused = 0
    for _ in 0..<300 {
      var damaged = whole
      damaged[Int.random(in: whole.indices, using: &random)] ^=
        1 << UInt8.random(in: 0..<8, using: &random)
      try damaged.write(to: file)
      do {
        _ = try SQLiteLedger(folder: folder.url).update(since: 0) { news in
          #expect(news == records)
          return []
        }
      } catch is SQLiteLedger.Failure { refused += 1 }
      #expect(try Data(contentsOf: file) == damaged)
    }
    #expect(refused > 50)
  }
}
