import Foundation

/// Rows that are numbered from 0, and only ever removed all at once.
package final class RowTable<Row: KeyedRow>: JournaledRows {
  package typealias Key = RowKey<Row>

  /// Pages keep a large table from doubling its memory, or copying itself, as it grows.
  private static var pageSize: Int { 512 }

  /// Hears of each row that is added, changed, loaded or put back, to keep an index true.
  /// A row no longer `exists` when it is removed, or its adding is undone.
  package var didChange: (Key, Row, _ exists: Bool) -> Void = { _, _, _ in }

  private unowned let journal: Journal
  // Swift's run-time checks of exclusive access show in a renewal's profile, here and in indexes.
  @exclusivity(unchecked) private var pages: [[Row]] = []
  @exclusivity(unchecked) private var isSavedForUndo: [Bool] = []
  @exclusivity(unchecked) private var originals: [(key: Key, row: Row)] = []
  @exclusivity(unchecked) private var committedCount = 0
  /// The rows that were removed since the last commit, last first.
  @exclusivity(unchecked) private var removed: [Row] = []

  package init(_ journal: Journal) {
    self.journal = journal
    journal.register(self, as: Row.kind)
  }

  package var count: Int { isSavedForUndo.count }
  /// The key that the next row will get.
  package var nextKey: Key { Key(count) }
  package var keys: some BidirectionalCollection<Key> { (0..<count).lazy.map(Key.init) }
  /// The rows edited or added since the last commit.
  package var changedKeys: [Key] { originals.map(\.key) + (committedCount..<count).map(Key.init) }

  package func contains(_ key: Key) -> Bool { (0..<count).contains(key.index) }

  package private(set) subscript(key: Key) -> Row {
    _read { yield pages[key.index / Self.pageSize][key.index % Self.pageSize] }
    _modify { yield &pages[key.index / Self.pageSize][key.index % Self.pageSize] }
  }

  @discardableResult
  package func append(_ row: Row) -> Key {
    let key = nextKey
    willChange()
    push(row)
    return key
  }

  /// `change` must not read this table.
  package func update<Value>(_ key: Key, _ change: (inout Row) throws -> Value) rethrows -> Value {
    if key.index < committedCount && !isSavedForUndo[key.index] {
      willChange()
      isSavedForUndo[key.index] = true
      originals.append((key, self[key]))
    }
    let value = try change(&self[key])
    didChange(key, self[key], true)
    return value
  }

  func changedRecords(_ encoder: JSONEncoder) throws -> [LedgerRecord] {
    let deletions = stride(from: count, to: removed.count, by: 1).map {
      LedgerRecord(kind: Row.kind.rawValue, key: $0, value: nil)
    }
    return try deletions
      + changedKeys.map {
        LedgerRecord(kind: Row.kind.rawValue, key: $0.index, value: try encoder.encode(self[$0]))
      }
  }

  func load(_ record: LedgerRecord, _ decoder: JSONDecoder) throws {
    if record.value == nil, record.key >= count { return }
    let (key, row) = (Key(record.key), try decoder.decode(Row.self, from: record.value ?? Data()))
    if contains(key) { return update(key) { $0 = row } }
    guard append(row) == key else { throw CocoaError(.coderReadCorrupt) }
  }

  func removeAll() {
    guard count > 0 else { return }
    willChange()
    while count > 0 { removed.append(pop()) }
    committedCount = 0
  }

  func commit() {
    if !removed.isEmpty { removed = [] }
    for (key, _) in originals { isSavedForUndo[key.index] = false }
    originals.removeAll(keepingCapacity: true)
    committedCount = count
  }

  func rollBack() {
    while count > committedCount { _ = pop() }
    for row in removed.reversed() { push(row) }
    for (key, row) in originals {
      self[key] = row
      didChange(key, row, true)
    }
    commit()
  }

  private func push(_ row: Row) {
    if count == pages.count * Self.pageSize { pages.append([]) }
    pages[pages.count - 1].append(row)
    isSavedForUndo.append(false)
    didChange(Key(count - 1), row, true)
  }

  private func pop() -> Row {
    isSavedForUndo.removeLast()
    let row = pages[pages.count - 1].removeLast()
    if pages[pages.count - 1].isEmpty { pages.removeLast() }
    didChange(nextKey, row, false)
    return row
  }

  private func willChange() {
    if originals.isEmpty && count == committedCount && removed.isEmpty {
      journal.noteChange(in: self)
    }
  }
}
