/// A delegate with one method and no protocol: a closure whose owner is held weakly.
///
/// ```swift
/// picker.onPick.delegate(to: self) { gallery, id in gallery.show(id) }
/// ```
///
/// Like a closure property, it is not `Sendable`: it stays with the actor or the code that holds
/// it, and so its closure may use that actor's state. For a closure that awaits or throws, see
/// ``AsyncClosureDelegate``.
public final class ClosureDelegate<Input, Output> {
  private let name: String
  private let center: EventCenter?
  private weak var owner: AnyObject?
  private var handler: ((AnyObject, Input) -> Output)?

  /// Creates a delegate with no closure. Its calls appear as `name` in the trace of `center`.
  public init(_ name: String = "delegate", center: EventCenter? = nil) {
    self.name = name
    self.center = center
  }

  /// Sets the closure. It receives `owner`, so it need not capture it, and is not called once the
  /// owner is freed.
  public func delegate<Owner: AnyObject>(
    to owner: Owner, _ handler: @escaping (Owner, Input) -> Output
  ) {
    replace(owner: owner) { handler(unsafeDowncast($0, to: Owner.self), $1) }
  }

  /// Removes the closure.
  public func remove() { replace(owner: nil, handler: nil) }

  /// Returns the closure's answer, or `fallback` if there is no closure or its owner is freed.
  public func ask(
    _ input: Input, default fallback: Output, file: StaticString = #fileID, line: UInt = #line
  ) -> Output {
    let call = DelegateCall(name, center: center, site: CallSite(file, line), input: input)
    guard let owner, let handler else { return call.noDelegate(so: fallback) }
    return call.ask(owner as Any) { _ in handler(owner, input) }
  }

  /// Calls the closure, if there is one and its owner is alive.
  public func tell(_ input: Input, file: StaticString = #fileID, line: UInt = #line)
  where Output == Void {
    let call = DelegateCall(name, center: center, site: CallSite(file, line), input: input)
    guard let owner, let handler else { return call.noteNoDelegate() }
    call.tell(owner as Any) { _ in handler(owner, input) }
  }

  private func replace(owner: AnyObject?, handler: ((AnyObject, Input) -> Output)?) {
    // What the old closure captured may use this delegate in its `deinit`.
    withExtendedLifetime(self.handler) { (self.owner, self.handler) = (owner, handler) }
  }
}
