/// A ``ClosureDelegate`` whose closure may await and throw.
///
/// ```swift
/// editor.onSave.delegate(to: self) { library, draft in try await library.upload(draft) }
/// try await onSave.tell(draft)
/// ```
///
/// It is a type of its own so that a caller who cannot wait can never be given such a closure. It is
/// not `Sendable`, and the closure runs on the caller's actor.
public final class AsyncClosureDelegate<Input, Output> {
  private typealias Handler = nonisolated(nonsending) (AnyObject, Input) async throws -> Output

  private let name: String
  private let center: EventCenter?
  private weak var owner: AnyObject?
  private var handler: Handler?

  /// Creates a delegate with no closure. Its calls appear as `name` in the trace of `center`.
  public init(_ name: String = "delegate", center: EventCenter? = nil) {
    self.name = name
    self.center = center
  }

  /// Sets the closure. It receives `owner`, which is held weakly except during a call.
  public func delegate<Owner: AnyObject>(
    to owner: Owner,
    _ handler: nonisolated(nonsending) @escaping (Owner, Input) async throws -> Output
  ) {
    replace(owner: owner) { try await handler(unsafeDowncast($0, to: Owner.self), $1) }
  }

  /// Removes the closure. A call that is under way goes on.
  public func remove() { replace(owner: nil, handler: nil) }

  /// Awaits the closure's answer, or returns `fallback` if there is no closure or its owner is freed.
  public nonisolated(nonsending) func ask(
    _ input: Input, default fallback: Output, file: StaticString = #fileID, line: UInt = #line
  ) async throws -> Output {
    let call = DelegateCall(name, center: center, site: CallSite(file, line), input: input)
    guard let owner, let handler else { return call.noDelegate(so: fallback) }
    return try await call.ask(owner as Any) { _ in try await handler(owner, input) }
  }

  /// Calls the closure, if there is one and its owner is alive, and waits until it is done.
  public nonisolated(nonsending) func tell(
    _ input: Input, file: StaticString = #fileID, line: UInt = #line
  ) async throws where Output == Void {
    let call = DelegateCall(name, center: center, site: CallSite(file, line), input: input)
    guard let owner, let handler else { return call.noteNoDelegate() }
    try await call.tell(owner as Any) { _ in try await handler(owner, input) }
  }

  private func replace(owner: AnyObject?, handler: Handler?) {
    // What the old closure captured may use this delegate in its `deinit`.
    withExtendedLifetime(self.handler) { (self.owner, self.handler) = (owner, handler) }
  }
}
