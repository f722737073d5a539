import Foundation

/// A value of which a store has one.
package final class SingleRow<Value: Codable>: JournaledRows {
  package var value: Value {
    willSet {
      guard original == nil else { return }
      original = value
      journal.noteChange(in: self)
    }
  }

  private unowned let journal: Journal
  private let kind: RecordKind
  private let initial: Value
  @exclusivity(unchecked) private var original: Value?

  package init(_ kind: RecordKind, _ value: Value, _ journal: Journal) {
    (self.kind, self.value, self.journal, initial) = (kind, value, journal, value)
    journal.register(self, as: kind)
  }

  var count: Int { 1 }

  func changedRecords(_ encoder: JSONEncoder) throws -> [LedgerRecord] {
    [LedgerRecord(kind: kind.rawValue, key: 0, value: try encoder.encode(value))]
  }

  func load(_ record: LedgerRecord, _ decoder: JSONDecoder) throws {
    value = try record.value.map { try decoder.decode(Value.self, from: $0) } ?? initial
  }

  func removeAll() { value = initial }

  func commit() { original = nil }

  func rollBack() {
    if let original { value = original }
    commit()
  }
}
