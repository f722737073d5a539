/// A first-in, first-out queue that gives up its reference to each element that it hands out.
struct Queue<Element> {
  private var incoming: [Element] = []
  /// In reverse, so that the first element is the cheapest to remove.
  private var outgoing: [Element] = []

  var count: Int { incoming.count + outgoing.count }
  var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }
  var elements: [Element] { outgoing.reversed() + incoming }

  mutating func append(_ element: Element) { incoming.append(element) }

  mutating func popFirst() -> Element? {
    if outgoing.isEmpty {
      swap(&incoming, &outgoing)
      outgoing.reverse()
    }
    return outgoing.popLast()
  }
}
