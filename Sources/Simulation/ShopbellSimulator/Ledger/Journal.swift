import Foundation

/// Rows that remember how they stood at the last commit.
///
/// That memory lets a refused action be undone, and tells the ledger which rows to write.
protocol JournaledRows: AnyObject {
  var count: Int { get }

  func changedRecords(_ encoder: JSONEncoder) throws -> [LedgerRecord]
  func load(_ record: LedgerRecord, _ decoder: JSONDecoder) throws
  /// Goes back to what a new store holds. It needs a table with no uncommitted change.
  func removeAll()
  func commit()
  func rollBack()
}

/// Commits or undoes the changes to all of a store's tables at once.
///
/// It knows nothing of what the rows mean, so each part of the store can keep its table private.
package final class Journal {
  private var tables: [RecordKind: any JournaledRows] = [:]
  private var changed: [any JournaledRows] = []

  package init() {}

  func register(_ table: any JournaledRows, as kind: RecordKind) { tables[kind] = table }

  /// A table calls this at its first change since the last commit.
  func noteChange(in table: any JournaledRows) { changed.append(table) }

  func commit() {
    while let table = changed.popLast() { table.commit() }
  }

  func rollBack() {
    while let table = changed.popLast() { table.rollBack() }
  }

  /// Puts every table back to what a new store holds, as one change that can be undone.
  func removeAll() {
    rollBack()
    for table in tables.values { table.removeAll() }
  }

  /// The records that hold what has changed since the last commit, or for a new ledger everything.
  func changedRecords(forNewLedger isNew: Bool) throws -> [LedgerRecord] {
    guard isNew || !changed.isEmpty else { return [] }
    let encoder = JSONEncoder()
    encoder.dateEncodingStrategy = .secondsSince1970
    let written = isNew ? tables.sorted { $0.key.rawValue < $1.key.rawValue }.map(\.value) : changed
    return try written.flatMap { try $0.changedRecords(encoder) }
  }

  /// Takes in what an earlier run, or another process, has written.
  func load(_ records: [LedgerRecord]) throws(ActionError) {
    let (decoder, references) = (JSONDecoder(), RowReferences())
    decoder.dateDecodingStrategy = .secondsSince1970
    decoder.userInfo[RowReferences.key] = references
    // Only a new or a wiped store writes its first record, and all that it holds comes with that.
    if records.contains(where: { $0.kind == RecordKind.store.rawValue }) { removeAll() }
    for record in records.sorted(by: { $0.key < $1.key }) {
      do {
        guard let kind = RecordKind(rawValue: record.kind) else {
          throw CocoaError(.coderReadCorrupt)
        }
        try (tables[kind] ?? ForeignRows(kind, self)).load(record, decoder)
      } catch {
        throw .damage(in: record)
      }
    }
    guard references.allExist(rowCount: { tables[$0]?.count ?? 0 }) else { throw .missingRecords }
  }
}

extension ActionError {
  package static let missingRecords: ActionError = damage("some of its records are missing")

  static func damage(in record: LedgerRecord) -> ActionError {
    damage("its \(record.kind) record \(record.key) cannot be read")
  }

  private static func damage(_ detail: String) -> ActionError {
    ActionError(.damagedLedger, "the ledger is damaged and was left untouched: \(detail)")
  }
}
