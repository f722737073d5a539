import CHeap

/// What code does to the heap.
public enum Heap {
  /// The bytes that the process holds, with the allocator's own overhead.
  public static var bytesInUse: Int { heap_bytes_in_use() }

  /// How many more bytes the process holds after `body` than before it.
  public static func growth(during body: () throws -> Void) rethrows -> Int {
    let before = bytesInUse
    try body()
    return bytesInUse - before
  }

  /// How many allocations `body` makes on this thread, or `nil` where they cannot be counted.
  public static func allocations(during body: () throws -> Void) rethrows -> Int? {
    let before = heap_allocation_count()
    try body()
    return before < 0 ? nil : heap_allocation_count() - before
  }
}
