/// Holds any number of delegates weakly, and calls them in the order in which they were added.
///
/// Delegates are called on the caller's thread and under no lock, so they may add and remove
/// delegates. One that is removed during a call is skipped, and one that is added starts with the
/// next call.
public final class MulticastDelegate<Delegate> {
  private final class Member {
    let reference: WeakReference<Delegate>
    let identity: ObjectIdentifier
    let isRemoved = Locked(false)

    init(_ delegate: Delegate) {
      reference = WeakReference(delegate)
      identity = ObjectIdentifier(delegate as AnyObject)
    }

    var delegate: Delegate? { isRemoved.withLock { $0 } ? nil : reference.value }
  }

  private let center: EventCenter?
  private let members = Locked<[Member]>([])

  /// Creates a list with no delegates. Its calls appear in the trace of `center`.
  public init(center: EventCenter? = nil) { self.center = center }

  /// The delegates that are still alive.
  public var values: [Delegate] { members.withLock { $0 }.compactMap(\.delegate) }

  /// Adds a delegate, unless it is there already. It must be a class or an actor.
  public func add(_ delegate: Delegate) {
    // The freed go first, because the new delegate may have the address of one of them.
    let freed = members.withLock { $0 }.filter { $0.reference.object == nil }
    let gone = Set(freed.map(ObjectIdentifier.init))
    let member = Member(delegate)
    members.withLock { members in
      members.removeAll { gone.contains(ObjectIdentifier($0)) }
      if !members.contains(where: { $0.identity == member.identity }) { members.append(member) }
    }
    withExtendedLifetime(freed) {}
  }

  /// Removes a delegate, if it is there.
  public func remove(_ delegate: Delegate) {
    let identity = ObjectIdentifier(delegate as AnyObject)
    let removed = members.withLock { members in
      members.firstIndex { $0.identity == identity }.map { members.remove(at: $0) }
    }
    removed?.isRemoved.exchange(true)
  }

  /// Calls each delegate. An error ends the round. A trace calls the message by its `name`.
  public func tell(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: (Delegate) throws -> Void
  ) rethrows {
    _ = try round(name, CallSite(file, line)) { call, delegate in try call.tell(delegate, body) }
  }

  /// Returns the answer of each delegate. An error ends the round.
  public func ask<Answer>(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: (Delegate) throws -> Answer
  ) rethrows -> [Answer] {
    try round(name, CallSite(file, line)) { call, delegate in try call.ask(delegate, body) }
  }

  private func round<Answer>(
    _ name: String, _ site: CallSite, _ body: (DelegateCall, Delegate) throws -> Answer
  ) rethrows -> [Answer] {
    let call = DelegateCall(name, center: center, site: site)
    var answers: [Answer] = []
    for member in members.withLock({ $0 }) {
      if let delegate = member.delegate { answers.append(try body(call, delegate)) }
    }
    if answers.isEmpty { call.noteNoDelegate() }
    return answers
  }
}

extension MulticastDelegate: Sendable where Delegate: Sendable {}
