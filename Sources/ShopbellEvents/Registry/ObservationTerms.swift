/// The arguments that every way of observing shares.
struct ObservationTerms {
  var sender: AnyObject?
  var priority: Int = 0
  var isOnce: Bool = false
  var name: String?
  var site: CallSite

  /// The cheapest handler that keeps these terms.
  func handler<E>(_ body: @escaping (E) -> Void) -> Handler {
    if isOnce || name != nil || (sender != nil && !Sender.holdsAddress) {
      return ManagedHandler<E>(self) { event, _ in body(event) }
    }
    return PlainHandler(sender: sender, body: body)
  }

  /// A handler that holds `owner` weakly and passes it to `body`.
  func handler<E, Owner: AnyObject>(
    owner: Owner, on destination: Destination = .postingThread,
    _ body: @escaping (Owner, E) -> Void
  ) -> Handler {
    ManagedHandler<E>(self, owner: owner, on: destination) { [weak owner] event, _ in
      guard let owner else { return false }
      body(owner, event)
      return true
    }
  }
}
