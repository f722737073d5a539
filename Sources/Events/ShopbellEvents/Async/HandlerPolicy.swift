/// What an async handler does with values that come while it is busy.
///
/// ```swift
/// let token = query.observeAsync(policy: .latestWins) { text in try await search(text) }
/// ```
public struct HandlerPolicy: Sendable, Hashable {
  let maximumCalls: Int
  let buffering: EventBuffering
  let cancelsEarlier: Bool

  /// One call at a time, in order. Any number of values may wait, and none is dropped.
  public static let inOrder: HandlerPolicy = .atMost(1)

  /// A new value cancels the call that is running, and replaces any value that is waiting. Its own
  /// call starts once the earlier has returned, so an old result never overwrites a new one. A
  /// handler must check for cancellation if it should not use its old result at all.
  public static let latestWins: HandlerPolicy = HandlerPolicy(
    maximumCalls: 1, buffering: .newest(1), cancelsEarlier: true)

  /// One call at a time, in order. `buffering` bounds the values that wait.
  public static func inOrder(buffering: EventBuffering) -> HandlerPolicy {
    .atMost(1, buffering: buffering)
  }

  /// Up to `count` calls at once. `buffering` bounds the values that wait, and they go in order.
  ///
  /// - Precondition: `count` is at least 1.
  public static func atMost(_ count: Int, buffering: EventBuffering = .unbounded) -> HandlerPolicy {
    require(count >= 1, "A handler needs at least 1 call at a time, not \(count)")
    return HandlerPolicy(maximumCalls: count, buffering: buffering, cancelsEarlier: false)
  }

  /// What a trace says that a value was discarded by.
  var discardingStep: String { cancelsEarlier ? "latestWins" : "a full queue" }
}
