import Foundation

/// A server's records, in a store that has no server. They are never read, and only a wipe, which
/// deletes what they refer to, changes them.
final class ForeignRows: JournaledRows {
  private(set) var count: Int = 0

  private unowned let journal: Journal
  private let kind: RecordKind
  private var removedCount = 0

  init(_ kind: RecordKind, _ journal: Journal) {
    (self.kind, self.journal) = (kind, journal)
    journal.register(self, as: kind)
  }

  func changedRecords(_ encoder: JSONEncoder) -> [LedgerRecord] {
    (0..<removedCount).map { LedgerRecord(kind: kind.rawValue, key: $0, value: nil) }
  }

  func load(_ record: LedgerRecord, _ decoder: JSONDecoder) {
    if record.value != nil, record.key == count { count += 1 }
  }

  func removeAll() {
    (removedCount, count) = (count, 0)
    journal.noteChange(in: self)
  }

  func commit() { removedCount = 0 }

  func rollBack() { (count, removedCount) = (removedCount, 0) }
}
