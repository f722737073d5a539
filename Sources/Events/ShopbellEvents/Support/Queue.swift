/// A first-in, first-out queue that gives up its reference to each element that it hands out.
@usableFromInline
struct Queue<Element> {
  @usableFromInline var incoming: [Element] = []
  /// In reverse, so that the first element is the cheapest to remove.
  @usableFromInline var outgoing: [Element] = []

  @inlinable var count: Int { incoming.count + outgoing.count }
  @inlinable var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }
  var elements: [Element] { outgoing.reversed() + incoming }

  @inlinable
  mutating func append(_ element: Element) { incoming.append(element) }

  @inlinable
  mutating func popFirst() -> Element? {
    if outgoing.isEmpty {
      swap(&incoming, &outgoing)
      outgoing.reverse()
    }
    return outgoing.popLast()
  }
}
