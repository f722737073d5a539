/// Rows that remember how they stood at the last commit.
///
/// That memory lets a refused action be undone, and tells the ledger which rows to write.
struct Table<Row> {
  /// Pages keep a large table from doubling its memory, or copying itself, as it grows.
  private static var pageSize: Int { 512 }

  private var pages: [[Row]] = []
  private var isSavedForUndo: [Bool] = []
  private var originals: [(index: Int, row: Row)] = []
  private var committedCount = 0

  var count: Int { isSavedForUndo.count }
  var indices: Range<Int> { 0..<count }
  /// The rows edited or added since the last commit.
  var changed: [Int] { originals.map(\.index) + added }
  var added: Range<Int> { committedCount..<count }

  subscript(index: Int) -> Row {
    _read { yield pages[index / Self.pageSize][index % Self.pageSize] }
    _modify {
      if index < committedCount && !isSavedForUndo[index] {
        isSavedForUndo[index] = true
        originals.append((index, self[index]))
      }
      yield &pages[index / Self.pageSize][index % Self.pageSize]
    }
  }

  mutating func append(_ row: Row) -> Int {
    if count == pages.count * Self.pageSize { pages.append([]) }
    pages[pages.count - 1].append(row)
    isSavedForUndo.append(false)
    return count - 1
  }

  mutating func commit() {
    for (index, _) in originals { isSavedForUndo[index] = false }
    originals.removeAll(keepingCapacity: true)
    committedCount = count
  }

  mutating func rollBack() {
    for (index, row) in originals { self[index] = row }
    while count > committedCount {
      isSavedForUndo.removeLast()
      pages[pages.count - 1].removeLast()
      if pages[pages.count - 1].isEmpty { pages.removeLast() }
    }
    commit()
  }
}

extension Table: Sendable where Row: Sendable {}
