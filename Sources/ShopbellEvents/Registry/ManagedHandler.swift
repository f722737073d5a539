/// Where a handler runs.
enum Destination {
  case postingThread
  case mainActor
  /// The owner is an actor.
  case owner
}

/// A handler with conditions: an owner, a name, an actor to run on, or one call only.
final class ManagedHandler<E>: Handler {
  typealias Body = (_ owner: AnyObject?, _ event: E, _ sender: AnyObject?) -> Void

  private weak let owner: AnyObject?
  private let givenName: String?
  private let body: Body
  private let isOwned: Bool
  private let isOnce: Bool
  private let destination: Destination

  init(
    _ terms: ObservationTerms, owner: AnyObject? = nil,
    on destination: Destination = .postingThread,
    body: @escaping Body
  ) {
    self.owner = owner
    self.destination = destination
    self.body = body
    givenName = terms.name
    isOwned = owner != nil
    isOnce = terms.isOnce
    super.init(sender: terms.sender)
  }

  override var isManaged: Bool { true }
  override var hasOwner: Bool { isOwned }
  override var eventType: Any.Type { E.self }
  override var name: String? { givenName ?? owner.map(typeName(of:)) }
  override var isAbandoned: Bool { (isOwned && owner == nil) || super.isAbandoned }

  /// Checks the conditions, and then calls the closure or sends the event on to its actor.
  func receive(_ event: E, as observer: Observer, in delivery: Delivery) {
    if !Sender.holdsAddress, sender?.isFreed == true { return }
    let owner = owner
    if isOwned, owner == nil {
      delivery.traced?.record(.ownerFreed, by: observer, named: givenName)
      observer.registry.remove(observer)
    } else if destination != .postingThread, !delivery.isOnActor {
      let actor = destination == .owner ? owner as? any Actor : nil
      delivery.forward(event, to: observer, on: actor ?? MainActor.shared)
    } else if !isOnce || observer.registry.remove(observer) {
      delivery.traced?.recordCall(of: observer, named: name, in: delivery.frame)
      body(owner, event, delivery.sender)
    }
  }
}
