import Foundation

/// A value for each row of another table, stored only where it is not blank.
///
/// Work over all of them costs what is stored, however many customers the store has met.
final class SparseTable<Owner: KeyedRow, Value: Codable & Equatable>: JournaledRows {
  typealias Key = RowKey<Owner>

  /// Hears of each value that is set, loaded or put back, to keep an index true.
  var didChange: (Key, _ old: Value, _ new: Value) -> Void = { _, _, _ in }

  private unowned let journal: Journal
  private let kind: RecordKind
  private let blank: Value
  @exclusivity(unchecked) private var values: [Key: Value] = [:]
  private var originals: [Key: Value] = [:]

  init(_ kind: RecordKind, blank: Value, _ journal: Journal) {
    (self.kind, self.blank, self.journal) = (kind, blank, journal)
    journal.register(self, as: kind)
  }

  var count: Int { values.count }
  /// The keys whose values are not blank, in order.
  var keys: [Key] { values.keys.sorted() }

  subscript(key: Key) -> Value {
    get { values[key] ?? blank }
    set {
      let old = self[key]
      guard newValue != old else { return }
      if originals.isEmpty { journal.noteChange(in: self) }
      if originals[key] == nil { originals[key] = old }
      store(newValue, for: key)
    }
  }

  func removeAll() {
    for key in keys { self[key] = blank }
  }

  func changedRecords(_ encoder: JSONEncoder) throws -> [LedgerRecord] {
    try originals.keys.sorted().map {
      LedgerRecord(kind: kind.rawValue, key: $0.index, value: try values[$0].map(encoder.encode))
    }
  }

  func load(_ record: LedgerRecord, _ decoder: JSONDecoder) throws {
    let key = Key(record.key)
    if record.value != nil { (decoder.userInfo[RowReferences.key] as? RowReferences)?.add(key) }
    self[key] = try record.value.map { try decoder.decode(Value.self, from: $0) } ?? blank
  }

  func commit() { originals = [:] }

  func rollBack() {
    for (key, value) in originals { store(value, for: key) }
    commit()
  }

  private func store(_ value: Value, for key: Key) {
    let old =
      value == blank ? values.removeValue(forKey: key) : values.updateValue(value, forKey: key)
    didChange(key, old ?? blank, value)
  }
}
