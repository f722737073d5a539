/// Weak delegates in the order of adding. Adding and removing take a constant time on average.
final class DelegateList<Delegate> {
  final class Member {
    fileprivate let reference: WeakReference<Delegate>
    fileprivate let identity: ObjectIdentifier
    fileprivate let isRemoved = Locked(false)

    fileprivate init(_ delegate: Delegate) {
      reference = WeakReference(delegate)
      identity = ObjectIdentifier(delegate as AnyObject)
    }
  }

  private struct State {
    /// Removed members stay here until they are half of it.
    var ordered: [Member] = []
    var current: [ObjectIdentifier: Member] = [:]
    var sweepThreshold = 8

    mutating func remove(_ member: Member) {
      guard current[member.identity] === member else { return }
      current[member.identity] = nil
      member.isRemoved.exchange(true)
      if ordered.count > 2 * current.count { ordered.removeAll { $0.isRemoved.withLock { $0 } } }
    }
  }

  private let state = Locked(State())

  /// The delegates of this moment. Each is looked up when its turn comes, so that one which has been
  /// removed or freed meanwhile is skipped.
  var delegates: some Sequence<Delegate> {
    state.withLock { $0.ordered }.lazy.compactMap(delegate(of:))
  }

  func add(_ delegate: Delegate) {
    let member = Member(delegate)
    let isSweepDue = state.withLock { state in
      if let known = state.current[member.identity] {
        // A live object at this address is the caller's own, so this runs no `deinit`.
        guard known.reference.object == nil else { return false }
        state.remove(known)
      }
      state.current[member.identity] = member
      state.ordered.append(member)
      return state.current.count >= state.sweepThreshold
    }
    withExtendedLifetime(delegate) { if isSweepDue { sweep() } }
  }

  func remove(_ delegate: Delegate) {
    let identity = ObjectIdentifier(delegate as AnyObject)
    state.withLock { state in
      if let member = state.current[identity] { state.remove(member) }
    }
  }

  /// Forgets the member if its delegate turns out to be freed.
  private func delegate(of member: Member) -> Delegate? {
    if member.isRemoved.withLock({ $0 }) { return nil }
    if let delegate = member.reference.value { return delegate }
    state.withLock { $0.remove(member) }
    return nil
  }

  /// Nothing tells a list that a delegate is freed, so it looks each time that it has doubled.
  private func sweep() {
    for member in state.withLock({ $0.ordered }) { _ = delegate(of: member) }
    state.withLock { $0.sweepThreshold = max(8, 2 * $0.current.count) }
  }
}

extension DelegateList: Sendable where Delegate: Sendable {}
