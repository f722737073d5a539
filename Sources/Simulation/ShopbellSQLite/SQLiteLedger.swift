import Foundation
import ShopbellSimulator

/// A ledger in an SQLite file, which survives a crash and which several processes can share.
///
/// ```swift
/// let store = try StoreSimulator(catalog: catalog, ledger: SQLiteLedger(folder: folder))
/// ```
///
/// Opening checks the whole file. One that is newer, foreign or damaged is refused with a
/// ``Failure`` and left as it was.
public final class SQLiteLedger: Ledger, @unchecked Sendable {
  /// The file: `ledger.sqlite` in the ledger's folder.
  public let url: URL

  private let connection: Connection
  /// Recursive, so that calling the ledger from its own update is an error and not a deadlock.
  private let lock = NSRecursiveLock()

  /// Opens the ledger in `folder`, creating both if need be.
  ///
  /// - Parameters:
  ///   - folder: Where the file is kept.
  ///   - lockTimeout: How long to wait for another process before failing with
  ///     ``Failure/Code/busy``.
  public init(folder: URL, lockTimeout: Duration = .seconds(10)) throws {
    url = folder.appending(path: "ledger.sqlite")
    try LedgerFile(url: url).createIfMissing(lockTimeout: lockTimeout)
    connection = try Connection(path: url.path, lockTimeout: lockTimeout)
    try connection.transaction(.reading) { try LedgerTables(connection: connection).verify() }
  }

  /// Catches up with other writers and commits a change, all under one exclusive lock.
  public func update(
    since revision: Int64, _ change: (_ news: [LedgerRecord]) throws -> [LedgerRecord]
  ) throws -> Int64 {
    lock.lock()
    defer { lock.unlock() }
    // The first call reads every page of a ledger in use, and few of them will be read again.
    var hasReadAll = false
    defer { if hasReadAll { try? connection.run("PRAGMA shrink_memory") } }
    return try connection.transaction(.writing) {
      let tables = LedgerTables(connection: connection)
      let head = try tables.head()
      guard revision <= head.revision else {
        throw connection.failure(.damaged, "was replaced by an older copy while it was in use")
      }
      hasReadAll = revision == 0 && head.revision > 0
      let records = try change(revision == head.revision ? [] : tables.records(after: revision))
      return records.isEmpty ? head.revision : try tables.append(records, after: head)
    }
  }
}
