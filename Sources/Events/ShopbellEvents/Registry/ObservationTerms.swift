/// The arguments that every way of observing shares.
@usableFromInline
struct ObservationTerms {
  @usableFromInline let sender: AnyObject?
  let priority: Int
  let isOnce: Bool
  let name: String?
  let site: CallSite

  @usableFromInline
  init(
    _ sender: AnyObject?, _ priority: Int, _ isOnce: Bool, _ name: String?, _ file: StaticString,
    _ line: UInt
  ) {
    self.sender = sender
    self.priority = priority
    self.isOnce = isOnce
    self.name = name
    site = CallSite(file, line)
  }

  /// The cheapest handler that keeps these terms. It is inlinable so that the caller, who knows `E`,
  /// need not look the class up.
  @inlinable
  func handler<E>(_ body: @escaping (E) -> Void) -> Handler {
    managedHandlerIfNeeded(body) ?? PlainHandler(sender: sender, body: body)
  }

  @usableFromInline
  func managedHandlerIfNeeded<E>(_ body: @escaping (E) -> Void) -> Handler? {
    guard isOnce || name != nil || (sender != nil && !Sender.holdsAddress) else { return nil }
    return ManagedHandler<E>(self) { event, _ in body(event) }
  }

  /// A handler that holds `owner` weakly and passes it to `body`. It is inlinable so that the caller
  /// can specialize the closure.
  @inlinable @inline(__always)
  func handler<E, Owner: AnyObject>(
    owner: Owner, on destination: Destination = .postingThread,
    _ body: @escaping (Owner, E) -> Void
  ) -> Handler {
    let owner = WeakObject(owner)
    return managedHandler(owner: owner, on: destination) { event, _ in
      owner.withObject(as: Owner.self) { body($0, event) }
    }
  }

  /// A handler that holds `owner` weakly and passes it to `body`, along with the sender.
  func handler<E, Owner: AnyObject>(
    owner: Owner, withSender body: @escaping (Owner, E, AnyObject?) -> Void
  ) -> Handler {
    let owner = WeakObject(owner)
    return managedHandler(owner: owner, on: .postingThread) { event, sender in
      owner.withObject(as: Owner.self) { body($0, event, sender) }
    }
  }

  @usableFromInline
  func managedHandler<E>(
    owner: WeakObject, on destination: Destination, body: @escaping (E, AnyObject?) -> Bool
  ) -> Handler {
    ManagedHandler<E>(self, owner: owner, on: destination, body: body)
  }
}
