import Foundation
import ShopbellSimulator
import TextKit

/// The ledger's format. Use it inside a transaction.
///
/// SQLite checks its structures but not the values in them. So each row carries a checksum, and
/// the head carries the sum of those, which shows a lost row.
struct LedgerTables {
  struct Head: Equatable {
    var revision: Int64 = 0
    var checksum: Int64 = 0
  }

  /// "Shop" in ASCII.
  private static let applicationId: Int64 = 0x5368_6F70
  private static let formatVersion: Int64 = 1

  let connection: Connection

  func create() throws {
    for statement in [
      "PRAGMA application_id = \(Self.applicationId)",
      "PRAGMA user_version = \(Self.formatVersion)",
      "CREATE TABLE head (revision INTEGER NOT NULL, checksum INTEGER NOT NULL)",
      "INSERT INTO head VALUES (0, 0)",
      """
      CREATE TABLE records (
        kind TEXT NOT NULL, key INTEGER NOT NULL, value TEXT,
        revision INTEGER NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (kind, key))
      """,
      "CREATE INDEX records_by_revision ON records (revision)",
    ] { try connection.run(statement) }
  }

  /// Reads every page and row, and throws unless all is as it was written.
  func verify() throws {
    guard connection.fileSize > 0 else { throw damage("it is empty") }
    let head = try head()
    guard try connection.fileSize.isMultiple(of: connection.integer("PRAGMA page_size")) else {
      throw damage("it ends in the middle of a page")
    }
    try connection.run("PRAGMA integrity_check(1)") { row in
      guard row.bytes(0) == Data("ok".utf8) else {
        throw damage("it fails SQLite's integrity check")
      }
    }
    var found = Head()
    try forEachRow(after: .min) { _, row in
      found = Head(revision: row.revision, checksum: found.checksum &+ row.checksum)
    }
    guard found == head else { throw damage("records are missing or were added by hand") }
  }

  /// The latest revision. The format is checked each time, since another process may upgrade it.
  func head() throws -> Head {
    guard try connection.integer("PRAGMA application_id") == Self.applicationId else {
      throw connection.failure(.foreign, "is not a Shopbell ledger")
    }
    let version = try connection.integer("PRAGMA user_version")
    guard version <= Self.formatVersion else {
      throw connection.failure(
        .newer,
        "has the newer format \(version), and this Shopbell reads format \(Self.formatVersion)")
    }
    var heads: [Head] = []
    try connection.run("SELECT revision, checksum FROM head") {
      heads.append(Head(revision: $0.integer(0), checksum: $0.integer(1)))
    }
    guard version == Self.formatVersion, heads.count == 1 else {
      throw damage("its header is wrong")
    }
    return heads[0]
  }

  /// The records written after `revision`, in the order of writing.
  func records(after revision: Int64) throws -> [LedgerRecord] {
    var records: [LedgerRecord] = []
    try forEachRow(after: revision) { record, _ in records.append(record) }
    return records
  }

  /// Writes the next revision and returns its number.
  func append(_ records: [LedgerRecord], after head: Head) throws -> Int64 {
    var head = Head(revision: head.revision + 1, checksum: head.checksum)
    for record in records {
      let name: [Connection.Value] = [.text(Data(record.kind.utf8)), .integer(Int64(record.key))]
      let checksum = record.checksum(revision: head.revision)
      head.checksum &+= checksum
      try connection.run("SELECT checksum FROM records WHERE kind = ? AND key = ?", name) {
        head.checksum &-= $0.integer(0)
      }
      // A deletion stays as a row with no value, for processes that have yet to hear of it.
      try connection.run(
        "REPLACE INTO records VALUES (?, ?, ?, ?, ?)",
        name + [.text(record.value), .integer(head.revision), .integer(checksum)])
    }
    try connection.run(
      "UPDATE head SET revision = ?, checksum = ?",
      [.integer(head.revision), .integer(head.checksum)])
    return head.revision
  }

  private func forEachRow(
    after revision: Int64, _ body: (LedgerRecord, (revision: Int64, checksum: Int64)) -> Void
  ) throws {
    try connection.run(
      """
      SELECT kind, key, value, revision, checksum FROM records
      WHERE revision > ? ORDER BY revision, rowid
      """, [.integer(revision)]
    ) { row in
      let record = LedgerRecord(
        kind: String(decoding: row.bytes(0) ?? Data(), as: UTF8.self),
        key: Int(truncatingIfNeeded: row.integer(1)), value: row.bytes(2))
      guard record.checksum(revision: row.integer(3)) == row.integer(4) else {
        throw damage("record \(record.kind.quoted) \(record.key) fails its checksum")
      }
      body(record, (row.integer(3), row.integer(4)))
    }
  }

  private func damage(_ sign: String) -> SQLiteLedger.Failure {
    connection.failure(.damaged, "is damaged: \(sign)")
  }
}
