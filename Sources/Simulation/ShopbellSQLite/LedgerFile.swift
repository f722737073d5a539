import Foundation

/// Puts a new ledger in place whole, so that an empty file always means damage and never "another
/// process has only just created it".
struct LedgerFile {
  let url: URL

  private var folder: URL { url.deletingLastPathComponent() }
  private var exists: Bool { (try? FileManager.default.attributesOfItem(atPath: url.path)) != nil }

  func createIfMissing(lockTimeout: Duration) throws {
    if exists { return }
    let directory = try openFolder()
    defer { close(directory) }

    let wait = LockWait(timeout: lockTimeout)
    while flock(directory, LOCK_EX | LOCK_NB) != 0 {
      guard errno == EWOULDBLOCK else { throw failure("cannot be locked") }
      guard wait.pause() else {
        throw SQLiteLedger.Failure.busy(path: url.path, after: lockTimeout)
      }
    }
    if exists { return }

    // A crash can leave a draft. It can also leave the journal of a ledger that was then deleted,
    // which SQLite would play back into the new one.
    let draft = url.path + ".new"
    for leftover in [draft, draft + "-journal", url.path + "-journal"] { unlink(leftover) }
    let file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard file >= 0 else { throw failure("cannot be written to") }
    close(file)
    try format(draft)
    guard rename(draft, url.path) == 0 else { throw failure("cannot be written to") }
    #if canImport(Darwin)
      // There a plain fsync stops at the drive's cache, but not every file system has more.
      if fcntl(directory, F_FULLFSYNC) == 0 { return }
    #endif
    fsync(directory)
  }

  private func format(_ path: String) throws {
    let connection = try Connection(path: path, lockTimeout: .zero)
    try connection.transaction(.writing, LedgerTables(connection: connection).create)
  }

  private func openFolder() throws -> Int32 {
    do {
      try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    } catch {
      throw failure("cannot be made a folder", cause: error.localizedDescription)
    }
    let directory = open(folder.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard directory >= 0 else { throw failure("cannot be opened as a folder") }
    return directory
  }

  private func failure(
    _ problem: String, cause: String = String(cString: strerror(errno))
  ) -> SQLiteLedger.Failure {
    SQLiteLedger.Failure(code: .system, path: folder.path, reason: "\(problem): \(cause)")
  }
}
