/// Holds one delegate weakly, and answers for it when there is none.
public final class WeakDelegate<Delegate>: Sendable {
  private struct Reference { weak var object: AnyObject? }

  private let reference = Locked(Reference())

  /// Creates a holder with no delegate.
  public init(center: EventCenter? = nil) {}

  /// The delegate, or `nil` if none is set or it has been freed.
  public var value: Delegate? {
    get { reference.withLock { $0.object }.flatMap { $0 as? Delegate } }
    set { reference.withLock { $0.object = newValue.map { $0 as AnyObject } } }
  }

  /// Returns the delegate's answer, or `fallback` if there is no delegate.
  public func ask<Answer>(
    _ question: String, default fallback: Answer, _ body: (Delegate) throws -> Answer
  ) rethrows -> Answer {
    guard let value else { return fallback }
    return try body(value)
  }

  /// Awaits the delegate's answer, or returns `fallback` if there is no delegate.
  public nonisolated(nonsending) func ask<Answer>(
    _ question: String, default fallback: Answer,
    _ body: nonisolated(nonsending) (Delegate) async throws -> Answer
  ) async rethrows -> Answer {
    guard let value else { return fallback }
    return try await body(value)
  }

  /// Calls the delegate, if there is one.
  public func tell(_ message: String, _ body: (Delegate) throws -> Void) rethrows {
    if let value { try body(value) }
  }
}
