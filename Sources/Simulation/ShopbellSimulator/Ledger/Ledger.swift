import Foundation

/// One stored value, known by its kind and key.
public struct LedgerRecord: Sendable, Hashable {
  /// What sort of thing the value is.
  public var kind: String
  /// Which one of its kind it is.
  public var key: Int
  /// The value as JSON text. Nil deletes the record.
  public var value: Data?

  /// Makes a record.
  public init(kind: String, key: Int, value: Data?) {
    self.kind = kind
    self.key = key
    self.value = value
  }
}

/// Durable storage for a simulated store, which several processes may share.
public protocol Ledger: Sendable {
  /// Catches up with other writers and commits a change, all under one exclusive lock.
  ///
  /// - Parameters:
  ///   - revision: What the last call returned, or 0 to read everything.
  ///   - change: Given the latest value of each record written after `revision`, deletions
  ///     included, it returns the records to write. They are committed atomically and durably as
  ///     one new revision. If it returns none or throws, nothing is written. It must not call the
  ///     ledger.
  /// - Returns: The latest revision.
  func update(
    since revision: Int64, _ change: (_ news: [LedgerRecord]) throws -> [LedgerRecord]
  ) throws -> Int64
}
