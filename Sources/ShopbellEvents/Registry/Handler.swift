/// The user's side of an observer: the closure, and the objects that its life depends on.
@usableFromInline
class Handler {
  final let sender: Sender?

  @usableFromInline
  init(sender: AnyObject?) { self.sender = sender.map(Sender.init) }

  var isManaged: Bool { false }
  var plainClosure: ClosureBits? { nil }
  var hasOwner: Bool { false }
  var eventType: Any.Type { Never.self }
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

  override var eventType: Any.Type { E.self }
  override var plainClosure: ClosureBits? { closure.bits }
}
