/// Where a handler runs.
enum Destination {
  case postingThread
  case mainActor
  /// The owner is an actor.
  case owner
}

/// A handler with conditions: an owner, a name, an actor to run on, or one call only.
final class ManagedHandler<E>: Handler {
  /// Returns whether the owner, if there is one, was still alive.
  typealias Body = (_ event: E, _ sender: AnyObject?) -> Bool

  /// One or the other, so that remembering the owner's type makes no observer larger.
  private enum Naming {
    case given(String)
    case ownerType(Any.Type)
  }

  weak let owner: AnyObject?
  let body: Body
  // After the aligned fields, so that its tag packs beside the flags.
  private let naming: Naming?
  let isOwned: Bool
  let isOnce: Bool
  let destination: Destination

  init(
    _ terms: ObservationTerms, owner: AnyObject?, on destination: Destination, body: @escaping Body
  ) {
    self.owner = owner
    self.destination = destination
    self.body = body
    naming = terms.name.map(Naming.given) ?? owner.map { .ownerType(type(of: $0)) }
    isOwned = owner != nil
    isOnce = terms.isOnce
    super.init(sender: terms.sender)
  }

  convenience init(
    _ terms: ObservationTerms, on destination: Destination = .postingThread,
    body: @escaping (_ event: E, _ sender: AnyObject?) -> Void
  ) {
    self.init(terms, owner: nil, on: destination) { event, sender in
      body(event, sender)
      return true
    }
  }

  override var isManaged: Bool { true }
  override var hasOwner: Bool { isOwned }
  override var eventType: Any.Type { E.self }
  override var name: String? {
    switch naming {
    case .given(let name): name
    case .ownerType(let type): String(describing: type)
    case nil: nil
    }
  }
  override var isAbandoned: Bool { (isOwned && owner == nil) || super.isAbandoned }
}
