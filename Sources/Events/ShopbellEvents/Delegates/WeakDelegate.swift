/// Holds one delegate weakly, and answers for it when there is none.
///
/// ```swift
/// let delegate = WeakDelegate<any DownloadDelegate>()
/// delegate.value = screen
/// if delegate.ask("shouldRetry", default: false) { $0.shouldRetry() } { retry() }
/// ```
///
/// The delegate is called on the caller's thread, under no lock, and stays alive through the call.
/// If its type is `Sendable`, so is the holder, and any thread may then set or call it.
public final class WeakDelegate<Delegate> {
  private let center: EventCenter?
  private let reference = Locked<WeakReference<Delegate>?>(nil)

  /// Creates a holder with no delegate. Its calls appear in the trace of `center`.
  public init(center: EventCenter? = nil) { self.center = center }

  /// The delegate, or `nil` if none is set or it has been freed. It must be a class or an actor.
  public var value: Delegate? {
    get { reference.withLock { $0 }?.value }
    set { reference.exchange(newValue.map(WeakReference.init)) }
  }

  /// Returns the delegate's answer, or `fallback` if there is no delegate. A trace calls the
  /// question by its `name`.
  public func ask<Answer>(
    _ name: String, default fallback: Answer, file: StaticString = #fileID, line: UInt = #line,
    _ body: (Delegate) throws -> Answer
  ) rethrows -> Answer {
    let call = DelegateCall(name, center: center, site: CallSite(file, line))
    guard let value else { return call.noDelegate(so: fallback) }
    return try call.ask(value, body)
  }

  /// Awaits the delegate's answer, or returns `fallback` if there is no delegate.
  public nonisolated(nonsending) func ask<Answer>(
    _ name: String, default fallback: Answer, file: StaticString = #fileID, line: UInt = #line,
    _ body: nonisolated(nonsending) (Delegate) async throws -> Answer
  ) async rethrows -> Answer {
    let call = DelegateCall(name, center: center, site: CallSite(file, line))
    guard let value else { return call.noDelegate(so: fallback) }
    return try await call.ask(value, body)
  }

  /// Calls the delegate, if there is one. A trace calls the message by its `name`.
  public func tell(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: (Delegate) throws -> Void
  ) rethrows {
    let call = DelegateCall(name, center: center, site: CallSite(file, line))
    guard let value else { return call.noteNoDelegate() }
    try call.tell(value, body)
  }

  /// Calls the delegate, if there is one, and waits until it is done.
  public nonisolated(nonsending) func tell(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: nonisolated(nonsending) (Delegate) async throws -> Void
  ) async rethrows {
    let call = DelegateCall(name, center: center, site: CallSite(file, line))
    guard let value else { return call.noteNoDelegate() }
    try await call.tell(value, body)
  }
}

extension WeakDelegate: Sendable where Delegate: Sendable {}
