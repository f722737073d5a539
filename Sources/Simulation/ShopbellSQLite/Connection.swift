import CSQLite
import Foundation

/// An open SQLite file, for one thread at a time.
///
/// It keeps SQLite's rollback journal. With a write-ahead log, the latest purchases would lie in a
/// second file that a copy of the ledger would miss.
final class Connection {
  enum Access: String {
    case reading = "BEGIN"
    case writing = "BEGIN IMMEDIATE"
  }

  enum Value {
    case integer(Int64)
    case text(Data?)
  }

  struct Row {
    fileprivate let statement: OpaquePointer?

    func integer(_ column: Int32) -> Int64 { sqlite3_column_int64(statement, column) }

    func bytes(_ column: Int32) -> Data? {
      guard sqlite3_column_type(statement, column) != SQLITE_NULL else { return nil }
      guard let start = sqlite3_column_blob(statement, column) else { return Data() }
      return Data(bytes: start, count: Int(sqlite3_column_bytes(statement, column)))
    }
  }

  let path: String
  let wait: LockWait
  private(set) var handle: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  init(path: String, lockTimeout: Duration) throws {
    self.path = path
    wait = LockWait(timeout: lockTimeout)
    try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE, nil))
    // Closing must not rewrite a file that turns out to be another program's.
    try check(shopbell_sqlite_skip_checkpoint_on_close(handle))
    sqlite3_busy_handler(
      handle,
      { context, attempts in
        guard let context else { return 0 }
        let wait = Unmanaged<LockWait>.fromOpaque(context).takeUnretainedValue()
        if attempts == 0 { wait.restart() }
        return wait.pause() ? 1 : 0
      }, Unmanaged.passUnretained(wait).toOpaque())
    // A commit is the journal's deletion, and only EXTRA waits for that to reach the disk.
    try run("PRAGMA synchronous = EXTRA")
    // On Darwin a plain fsync stops at the drive's cache. Other systems ignore this.
    try run("PRAGMA fullfsync = ON")
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  var fileSize: Int64 {
    var status = stat()
    return stat(path, &status) == 0 ? Int64(status.st_size) : 0
  }

  /// Commits what `body` does, or undoes it if `body` throws.
  func transaction<Result>(_ access: Access, _ body: () throws -> Result) throws -> Result {
    guard sqlite3_get_autocommit(handle) != 0 else {
      throw failure(.busy, "was called from inside one of its own updates")
    }
    try run(access.rawValue)
    do {
      let result = try body()
      try run("COMMIT")
      return result
    } catch {
      // After some errors SQLite has rolled back already.
      try? run("ROLLBACK")
      throw error
    }
  }

  func run(_ sql: String, _ values: [Value] = [], eachRow: (Row) throws -> Void = { _ in }) throws {
    let statement = try prepare(sql)
    defer { sqlite3_reset(statement) }
    for (position, value) in zip(Int32(1)..., values) {
      try check(bind(value, at: position, of: statement))
    }
    while try check(sqlite3_step(statement)) == SQLITE_ROW {
      try eachRow(Row(statement: statement))
    }
  }

  /// The answer to a query for one number.
  func integer(_ sql: String) throws -> Int64 {
    var answer: Int64 = 0
    try run(sql) { answer = $0.integer(0) }
    return answer
  }

  private func prepare(_ sql: String) throws -> OpaquePointer? {
    if statements[sql] == nil {
      try check(sqlite3_prepare_v2(handle, sql, -1, &statements[sql], nil))
    }
    return statements[sql]
  }

  private func bind(_ value: Value, at position: Int32, of statement: OpaquePointer?) -> Int32 {
    switch value {
    case .integer(let number):
      return sqlite3_bind_int64(statement, position, number)
    case .text(nil):
      return sqlite3_bind_null(statement, position)
    case .text(let data?):
      // SQLITE_TRANSIENT, a macro that Swift cannot import, asks SQLite to copy the bytes.
      let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
      // The extra byte keeps empty text from being a null pointer, which would bind NULL.
      return (data + [0]).withUnsafeBytes { bytes in
        sqlite3_bind_text64(
          statement, position, bytes.assumingMemoryBound(to: CChar.self).baseAddress,
          UInt64(data.count), copy, UInt8(SQLITE_UTF8))
      }
    }
  }
}
