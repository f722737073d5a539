/// A report that handlers kept posting each other's events, and that the center stopped them.
///
/// ```swift
/// let center = EventCenter(maximumDepth: 50) { cycle in print(cycle) }
/// // Stopped a runaway cycle of events at depth 51: Ping -> Pong -> Ping
/// ```
///
/// The center drops the next post, and lets the outermost one return. A handler that keeps
/// registering itself for a sticky event is stopped in the same way.
///
/// Depth counts events that each caused the next, so one handler may post any number, and a hop to
/// an actor or through a stream starts a new count. A cycle that multiplies is stopped sooner: when
/// 250,000 events are waiting and a type comes round for the third time. Its waiting events are then
/// dropped too.
public struct RunawayCycle: Sendable, CustomStringConvertible {
  /// The event types in the cycle, in the order in which they were first posted.
  public let eventTypes: [Any.Type]
  /// How many events, each caused by the one before, led to the post that was dropped.
  public let depth: Int

  /// A sentence that names the event types.
  public var description: String {
    let names = (eventTypes + eventTypes.prefix(1)).map { String(describing: $0) }
    return "Stopped a runaway cycle of events at depth \(depth): \(names.joined(separator: " -> "))"
  }
}
