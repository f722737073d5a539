/// Keeps an observation alive, and ends it.
public final class EventToken: Sendable {
  private let end: @Sendable () -> Void
  private let endsWhenDropped: Bool

  init(endsWhenDropped: Bool, end: @escaping @Sendable () -> Void) {
    self.endsWhenDropped = endsWhenDropped
    self.end = end
  }

  deinit { if endsWhenDropped { end() } }

  /// Ends the observation.
  public func cancel() { end() }

  /// Ends the observation.
  public func cancelAndWait() { end() }
}
