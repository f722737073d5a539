/// What a stream does with events that its consumer has not read yet.
///
/// ```swift
/// let latest = center.stream(of: ThemeChanged.self, buffering: .newest(1))
/// ```
public struct EventBuffering: Sendable, Hashable {
  @usableFromInline let limit: Int?
  @usableFromInline let keepsNewest: Bool

  /// Keeps them all, however slow the consumer is.
  public static let unbounded: EventBuffering = EventBuffering(limit: nil, keepsNewest: false)

  /// Keeps the latest `limit` events, and at least one, by dropping older ones.
  public static func newest(_ limit: Int) -> EventBuffering {
    EventBuffering(limit: max(1, limit), keepsNewest: true)
  }

  /// Keeps the first `limit` events, and at least one, by dropping those that come while it is full.
  public static func oldest(_ limit: Int) -> EventBuffering {
    EventBuffering(limit: max(1, limit), keepsNewest: false)
  }
}
