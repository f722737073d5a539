/// A first-in, first-out queue that moves its elements in and out without copying them.
///
/// Invariant: the `count` slots from `head` on, wrapping round, are initialized, and no others.
/// The capacity is a power of two.
struct RingBuffer<Element>: ~Copyable {
  private static var leastCapacity: Int { 16 }

  private var slots: UnsafeMutablePointer<Element> = .allocate(capacity: leastCapacity)
  private var capacity = leastCapacity
  private var head = 0
  private(set) var count: Int = 0

  deinit {
    for offset in 0..<count { slot(offset).deinitialize(count: 1) }
    slots.deallocate()
  }

  var isEmpty: Bool { count == 0 }

  @inline(__always)
  mutating func append(_ element: consuming Element) {
    if count == capacity { resize(to: 2 * capacity) }
    slot(count).initialize(to: element)
    count += 1
  }

  @inline(__always)
  mutating func removeFirst() -> Element {
    precondition(count > 0)
    let first = slot(0)
    head = (head + 1) & (capacity - 1)
    count -= 1
    return first.move()
  }

  /// Gives back the memory that a burst took, if the queue is empty.
  mutating func shrink() {
    if isEmpty, capacity > 16 * Self.leastCapacity { resize(to: Self.leastCapacity) }
  }

  private func slot(_ offset: Int) -> UnsafeMutablePointer<Element> {
    slots + ((head + offset) & (capacity - 1))
  }

  @inline(never)
  private mutating func resize(to newCapacity: Int) {
    let new = UnsafeMutablePointer<Element>.allocate(capacity: newCapacity)
    for offset in 0..<count { (new + offset).moveInitialize(from: slot(offset), count: 1) }
    slots.deallocate()
    (slots, capacity, head) = (new, newCapacity, 0)
  }
}
