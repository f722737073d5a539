/// A handler of several event types. Every observer on a channel for all events has one.
final class FamilyHandler: ManagedHandler<Any> {
  private let types: [Any.Type]
  private let includes: (Any, Any.Type) -> Bool

  init<Member>(
    _ family: EventFamily<Member>, _ terms: ObservationTerms,
    body: @escaping (Member) -> Void
  ) {
    types = family.types
    includes = family.includes
    super.init(terms, owner: nil, on: .postingThread) { event, _ in
      if let member = event as? Member { body(member) }
      return true
    }
  }

  init<Member, Owner: AnyObject>(
    _ family: EventFamily<Member>, _ terms: ObservationTerms, owner: Owner,
    body: @escaping (Owner, Member) -> Void
  ) {
    let owner = WeakObject(owner)
    types = family.types
    includes = family.includes
    super.init(terms, owner: owner, on: .postingThread) { event, _ in
      owner.withObject(as: Owner.self) { if let member = event as? Member { body($0, member) } }
    }
  }

  /// Whether to be on the route of the type that `event` is posted as. One value speaks for its
  /// type, but an object does not, because the next may be of a subclass.
  func mayHear<E>(eventsLike event: E) -> Bool { E.self is AnyClass || includes(event, E.self) }

  /// Whether to hear an event whose route this handler is on.
  func hears<E>(_ event: E) -> Bool { !(E.self is AnyClass) || includes(event, E.self) }

  override var directClosure: ClosureBits? { nil }
  override var eventTypes: [Any.Type] { types }
}
