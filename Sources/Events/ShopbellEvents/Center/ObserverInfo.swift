/// A live observer, as listed by ``EventCenter/observers``.
public struct ObserverInfo: Sendable, CustomStringConvertible {
  /// The name that it was given, or else the type of its owner, or else its file.
  public let name: String
  /// The type that it observes, or `nil` if it observes several or all events.
  public var eventType: Any.Type? { eventTypes.count == 1 ? eventTypes[0] : nil }
  /// The types or the family that it observes. There are none if it observes all events.
  public let eventTypes: [Any.Type]
  /// The type of the one sender that it observes, if there is one.
  public let senderType: Any.Type?
  /// Its priority.
  public let priority: Int
  /// Where it was registered.
  public let site: CallSite

  init(_ observer: Observer, _ handler: Handler) {
    name = handler.name ?? observer.site.participant
    eventTypes = handler.eventTypes
    senderType = handler.sender?.object.map { type(of: $0) }
    priority = observer.priority
    site = observer.site
  }

  /// One line, as in `Grid observes Favorited from Library at Gallery/Grid.swift:12`.
  public var description: String {
    let names = eventTypes.map { "\($0)" }
    let events = names.isEmpty ? "all events" : names.joined(separator: ", ")
    return "\(name) observes \(events)\(senderType.map { " from \($0)" } ?? "") at \(site)"
  }
}
