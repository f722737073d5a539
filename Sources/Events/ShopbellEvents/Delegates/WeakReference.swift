/// A weak reference to a delegate.
///
/// `Delegate` cannot be constrained to `AnyObject`, because a protocol type such as
/// `any DownloadDelegate` does not meet that constraint even when all its adopters are classes.
struct WeakReference<Delegate> {
  private(set) weak var object: AnyObject?

  init(_ delegate: Delegate) {
    guard type(of: delegate as Any) is AnyClass else {
      // Not a precondition, because an optimized build leaves out a precondition's message.
      fatalError(
        "A delegate is held weakly, so it must be a class or an actor, "
          + "but \(typeName(of: delegate)) is a value type")
    }
    object = delegate as AnyObject
  }

  /// Reading this may run the delegate's `deinit`, so hold no lock.
  var value: Delegate? { object.flatMap { $0 as? Delegate } }
}
