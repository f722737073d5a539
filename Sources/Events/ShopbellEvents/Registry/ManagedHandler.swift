/// Where a handler runs.
@usableFromInline
enum Destination {
  case postingThread
  case mainActor
  /// The owner is an actor.
  case owner
}

/// A handler with conditions: an owner, a name, an actor to run on, or one call only.
class ManagedHandler<E>: Handler {
  /// Returns whether the owner, if there is one, was still alive.
  typealias Body = (_ event: E, _ sender: AnyObject?) -> Bool

  /// One or the other, so that remembering the owner's type makes no observer larger.
  private enum Naming {
    case given(String)
    case ownerType(Any.Type)
  }

  private let ownerReference: WeakObject?
  final let body: ManagedClosure<E>
  // After the aligned fields, so that its tag packs beside the flags.
  private let naming: Naming?
  final let isOnce: Bool
  final let destination: Destination

  init(
    _ terms: ObservationTerms, owner: WeakObject?, on destination: Destination, body: @escaping Body
  ) {
    ownerReference = owner
    self.destination = destination
    self.body = ManagedClosure(body)
    naming = terms.name.map(Naming.given) ?? owner?.object.map { .ownerType(type(of: $0)) }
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

  final var owner: AnyObject? { ownerReference?.object }
  final var isOwned: Bool { ownerReference != nil }

  override var isManaged: Bool { true }
  override var directClosure: ClosureBits? {
    let mustCheckSender = sender != nil && !Sender.holdsAddress
    return destination == .postingThread && !isOnce && !mustCheckSender ? body.bits : nil
  }
  override var hasOwner: Bool { isOwned }
  override var eventTypes: [Any.Type] { [E.self] }
  override var name: String? {
    switch naming {
    case .given(let name): name
    case .ownerType(let type): String(describing: type)
    case nil: nil
    }
  }
  override var isAbandoned: Bool { (isOwned && owner == nil) || super.isAbandoned }
}
