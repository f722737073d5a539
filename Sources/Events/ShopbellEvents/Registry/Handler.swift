/// The user's side of an observer: the closure, and the objects that its life depends on.
@usableFromInline
class Handler {
  final let sender: Sender?

  @usableFromInline
  init(sender: AnyObject?) { self.sender = sender.map(Sender.init) }

  var isManaged: Bool { false }
  /// The closure, if an untraced post has nothing to do but call it.
  var directClosure: ClosureBits? { nil }
  var hasOwner: Bool { false }
  /// The types that it observes. There are none if it observes all events.
  var eventTypes: [Any.Type] { [] }
  /// What the observer is called, if not by its file.
  var name: String? { nil }
  /// Whether it can never be called again. Reading this may run a `deinit`, so hold no lock.
  var isAbandoned: Bool { sender?.isFreed ?? false }
}

/// A handler that is simply called.
@usableFromInline
final class PlainHandler<E>: Handler {
  @usableFromInline let closure: Closure<E>

  @inlinable
  init(sender: AnyObject?, body: @escaping (E) -> Void) {
    closure = Closure(body)
    super.init(sender: sender)
  }

  override var eventTypes: [Any.Type] { [E.self] }
  override var directClosure: ClosureBits? { closure.bits }
}
