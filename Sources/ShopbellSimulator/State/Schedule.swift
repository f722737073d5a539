import Foundation

/// When each row of a table next needs attention, so that advancing costs only what falls due.
///
/// It is a binary heap. A changed date leaves its old entry behind, to be skipped when it surfaces.
struct Schedule {
  struct Entry: Comparable {
    let time: TimeInterval
    let row: Int

    var date: Date { Date(timeIntervalSinceReferenceDate: time) }

    static func < (first: Entry, second: Entry) -> Bool {
      (first.time, first.row) < (second.time, second.row)
    }
  }

  private var heap: [Entry] = []
  private var times: [TimeInterval] = []

  mutating func set(_ row: Int, due date: Date?) {
    let time = date?.timeIntervalSinceReferenceDate ?? .infinity
    while times.count <= row { times.append(.infinity) }
    guard times[row] != time else { return }
    times[row] = time
    if time.isFinite { push(Entry(time: time, row: row)) }
  }

  /// The row that is due first. Of rows due at once, the oldest goes first.
  mutating func earliest() -> Entry? {
    while let top = heap.first, times[top.row] != top.time { removeTop() }
    return heap.first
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
