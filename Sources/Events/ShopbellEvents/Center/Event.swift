/// Something that happened, as a value that can be posted to an ``EventCenter``.
///
/// ```swift
/// struct Favorited: Event { let id: Int }
/// ```
public protocol Event: Sendable {
  /// What a trace calls this event. The default is the name of its type.
  var traceLabel: String { get }
}

extension Event {
  /// The name of the event's type.
  public var traceLabel: String { typeName(of: self) }
}

/// An event that is posted and observed on the main actor only, and so need not be `Sendable`.
///
/// ```swift
/// struct DraftOpened: MainActorEvent { let draft: Draft }
/// ```
///
/// Its observers are called at once, so it overtakes events that are on their way to the main actor,
/// unless you first await ``EventCenter/settle()``. It cannot be sticky: use a ``MainActorValue``.
/// An observer of a family hears it, but `observeAll` does not.
///
/// A type adopts either this or ``Event``.
public protocol MainActorEvent {
  /// What a trace calls this event. The default is the name of its type.
  var traceLabel: String { get }
}

extension MainActorEvent {
  /// The name of the event's type.
  public var traceLabel: String { typeName(of: self) }
}
