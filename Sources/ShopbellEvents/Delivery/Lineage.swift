/// The chain of events that caused a post, reduced to what is needed to tell a cycle.
struct Lineage {
  private struct Ancestor {
    let type: Any.Type
    var count: Int
    var lastDepth: Int
  }

  /// A cycle whose handlers each post twice would fill the memory long before it got deep, so a
  /// cycle has also run away when this many events are waiting.
  static let maximumBacklog: Int = 250_000

  private var ancestors: [Ancestor] = []
  private(set) var depth: Int = 0

  func followed(by type: Any.Type) -> Lineage {
    var next = self
    next.depth += 1
    if let index = ancestors.firstIndex(where: { $0.type == type }) {
      next.ancestors[index].count += 1
      next.ancestors[index].lastDepth = next.depth
    } else {
      next.ancestors.append(Ancestor(type: type, count: 1, lastDepth: next.depth))
    }
    return next
  }

  /// The types in the cycle, if posting `type` now would continue one that has run away.
  func runawayCycle(continuedBy type: Any.Type, maximumDepth: Int, backlog: Int) -> [Any.Type]? {
    guard let own = ancestors.first(where: { $0.type == type }),
      depth > maximumDepth || (backlog >= Self.maximumBacklog && own.count > 1)
    else { return nil }
    // Events that only led up to the cycle have not come round again lately.
    return ancestors.filter {
      $0.lastDepth >= own.lastDepth || ($0.count > 1 && $0.lastDepth > depth / 2)
    }
    .map(\.type)
  }
}
