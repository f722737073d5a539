import CSQLite
import Foundation

extension Connection {
  func failure(_ code: SQLiteLedger.Failure.Code, _ reason: String) -> SQLiteLedger.Failure {
    SQLiteLedger.Failure(code: code, path: path, reason: reason)
  }

  /// Passes on a successful result, and turns any other into a failure that names its cause.
  @discardableResult
  func check(_ result: Int32) throws -> Int32 {
    switch result {
    case SQLITE_OK, SQLITE_ROW, SQLITE_DONE:
      return result
    case SQLITE_BUSY:
      throw SQLiteLedger.Failure.busy(path: path, after: wait.timeout)
    case SQLITE_NOTADB:
      throw failure(.foreign, "is not a Shopbell ledger, or its header is damaged")
    // The statements are fixed, so a plain error means that the tables are not as they were made.
    case SQLITE_CORRUPT, SQLITE_ERROR, SQLITE_CONSTRAINT:
      throw failure(.damaged, "is damaged: \(message)")
    case _ where !FileManager.default.fileExists(atPath: path):
      throw failure(.system, "was moved or deleted while it was in use")
    default:
      throw failure(.system, "cannot be used: \(message)")
    }
  }

  private var message: String { String(cString: sqlite3_errmsg(handle)) }
}
