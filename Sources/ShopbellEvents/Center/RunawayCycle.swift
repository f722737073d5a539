/// A report that handlers kept posting each other's events, and that the center stopped them.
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
