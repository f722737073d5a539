/// Stops the cycles that run away during one outermost post.
final class CycleGuard {
  /// Types that may no longer be posted.
  @exclusivity(unchecked) private var stopped: Set<ObjectIdentifier> = []
  /// Types whose waiting events are dropped too. A cycle that multiplies leaves a great many, and
  /// each would only run handlers whose posts are refused.
  @exclusivity(unchecked) private var discarded: Set<ObjectIdentifier> = []
  @exclusivity(unchecked) private var isEmpty = true

  /// Whether a post must be dropped to end a cycle. The first such post reports the cycle.
  @inline(__always)
  func stops(_ type: Any.Type, _ causes: CauseChain, backlog: Int, in center: EventCenter) -> Bool {
    let isSuspect = causes.depth > center.maximumDepth || backlog >= CauseChain.maximumBacklog
    return (isSuspect || !isEmpty) && judge(type, causes, backlog, center)
  }

  @inline(__always)
  func discards(_ type: Any.Type) -> Bool { !isEmpty && discarded.contains(ObjectIdentifier(type)) }

  func removeAll() {
    if !isEmpty { (stopped, discarded, isEmpty) = ([], [], true) }
  }

  @inline(never)
  private func judge(_ type: Any.Type, _ causes: CauseChain, _ backlog: Int, _ center: EventCenter)
    -> Bool
  {
    if stopped.contains(ObjectIdentifier(type)) { return true }
    guard
      let cycle = causes.runawayCycle(
        continuedBy: type, maximumDepth: center.maximumDepth, backlog: backlog)
    else { return false }
    let types = cycle.map(ObjectIdentifier.init)
    stopped.formUnion(types)
    if backlog >= CauseChain.maximumBacklog { discarded.formUnion(types) }
    isEmpty = false
    center.onRunaway(RunawayCycle(eventTypes: cycle, depth: causes.depth))
    return true
  }
}
