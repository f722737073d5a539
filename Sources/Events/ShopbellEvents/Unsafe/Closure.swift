/// A handler's closure. It is not copyable, so calling it in place retains nothing.
@usableFromInline @frozen
struct Closure<E>: ~Copyable {
  @usableFromInline let body: (E) -> Void

  @inlinable
  init(_ body: @escaping (E) -> Void) { self.body = body }

  @inline(__always)
  borrowing func call(with event: E) { body(event) }

  /// The same two words, owning nothing. They are a `Closure<E>` for as long as this one lives.
  var bits: ClosureBits {
    withUnsafePointer(to: self) { UnsafeRawPointer($0).load(as: ClosureBits.self) }
  }
}

/// A managed handler's closure, which also takes the sender and says whether its owner is alive.
struct ManagedClosure<E>: ~Copyable {
  private let body: (E, AnyObject?) -> Bool

  init(_ body: @escaping (E, AnyObject?) -> Bool) { self.body = body }

  @inline(__always)
  borrowing func callAsFunction(_ event: E, _ sender: AnyObject?) -> Bool { body(event, sender) }

  /// The same two words, owning nothing. They are a `ManagedClosure<E>` while this one lives.
  var bits: ClosureBits {
    withUnsafePointer(to: self) { UnsafeRawPointer($0).load(as: ClosureBits.self) }
  }
}

/// A closure's code and context, with its type and ownership left out.
struct ClosureBits {
  private let code: UnsafeRawPointer
  private let context: UnsafeRawPointer?
}
