import Foundation

/// When each row of a table next needs attention, so that advancing costs only what falls due.
///
/// It is a binary heap. A changed date leaves its old entry behind, to be skipped when it surfaces.
package struct Schedule<Row: KeyedRow> {
  package struct Entry: Comparable {
    package let date: Date
    package let key: RowKey<Row>

    package static func < (first: Entry, second: Entry) -> Bool {
      first.date == second.date ? first.key < second.key : first.date < second.date
    }
  }

  private var heap: [Entry] = []
  private var dates = RowIndex<Row, Date?>(blank: nil)

  package init() {}

  package mutating func set(_ key: RowKey<Row>, due date: Date?) {
    guard dates[key] != date else { return }
    dates[key] = date
    if let date { push(Entry(date: date, key: key)) }
  }

  /// The row that is due first. Of rows due at once, the oldest goes first.
  package mutating func earliest() -> Entry? {
    while let top = heap.first, dates[top.key] != top.date { removeTop() }
    return heap.first
  }

  /// The rows that are due by a date. It looks at no others.
  func keys(dueBy end: Date) -> Set<RowKey<Row>> {
    var (keys, places) = (Set<RowKey<Row>>(), [0])
    while let place = places.popLast() {
      guard place < heap.count, case let entry = heap[place], entry.date <= end else { continue }
      if dates[entry.key] == entry.date { keys.insert(entry.key) }
      places += [2 * place + 1, 2 * place + 2]
    }
    return keys
  }

  private mutating func push(_ entry: Entry) {
    var child = heap.count
    heap.append(entry)
    while child > 0, entry < heap[(child - 1) / 2] {
      heap.swapAt(child, (child - 1) / 2)
      child = (child - 1) / 2
    }
  }

  private mutating func removeTop() {
    heap.swapAt(0, heap.count - 1)
    heap.removeLast()
    var parent = 0
    while 2 * parent + 1 < heap.count {
      var child = 2 * parent + 1
      if child + 1 < heap.count, heap[child + 1] < heap[child] { child += 1 }
      guard heap[child] < heap[parent] else { return }
      heap.swapAt(parent, child)
      parent = child
    }
  }
}
