/// The chain of events that caused a post, reduced to what is needed to tell a cycle.
struct CauseChain {
  private struct Ancestor {
    let type: Any.Type
    var count: Int
    var lastDepth: Int
  }

  /// A cycle whose handlers each post twice would fill the memory long before it got deep, so a
  /// cycle has also run away when this many events are waiting.
  static let maximumBacklog: Int = 250_000

  private var ancestors: [Ancestor] = []
  /// The latest event, while it is not yet among `ancestors`. Most chains end after one step, and
  /// so never allocate.
  private var parent: Any.Type?
  private(set) var depth: Int = 0

  /// The chain with one more event. It mutates only to spare a handler's next post the work.
  @inline(__always)
  mutating func followed(by type: Any.Type) -> CauseChain {
    if parent != nil { countParent() }
    var next = self
    next.parent = type
    next.depth += 1
    return next
  }

  /// The types in the cycle, if posting `type` now would continue one that has run away.
  func runawayCycle(continuedBy type: Any.Type, maximumDepth: Int, backlog: Int) -> [Any.Type]? {
    var counted = self
    counted.countParent()
    let ancestors = counted.ancestors
    guard let own = ancestors.first(where: { $0.type == type }),
      depth > maximumDepth || (backlog >= Self.maximumBacklog && own.count > 1)
    else { return nil }
    // Events that only led up to the cycle have not come round again lately.
    return ancestors.filter {
      $0.lastDepth >= own.lastDepth || ($0.count > 1 && $0.lastDepth > depth / 2)
    }
    .map(\.type)
  }

  private mutating func countParent() {
    guard let type = parent.take() else { return }
    if let index = ancestors.firstIndex(where: { $0.type == type }) {
      ancestors[index].count += 1
      ancestors[index].lastDepth = depth
    } else {
      ancestors.append(Ancestor(type: type, count: 1, lastDepth: depth))
    }
  }
}
