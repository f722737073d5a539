/// A live observer, as listed by ``EventCenter/observers``.
public struct ObserverInfo: Sendable, CustomStringConvertible {
  /// The name that it was given, or else the type of its owner, or else its file.
  public let name: String
  /// The type that it observes, or `nil` if it observes all events.
  public let eventType: Any.Type?
  /// The type of the one sender that it observes, if there is one.
  public let senderType: Any.Type?
  /// Its priority.
  public let priority: Int
  /// Where it was registered.
  public let site: CallSite

  init(_ observer: Observer, _ handler: Handler) {
    name = handler.name ?? observer.site.participant
    eventType = observer.channel.isForAllEvents ? nil : handler.eventType
    senderType = handler.sender?.object.map { type(of: $0) }
    priority = observer.priority
    site = observer.site
  }

  /// One line, as in `Grid observes Favorited from Library at Gallery/Grid.swift:12`.
  public var description: String {
    let events = eventType.map { "\($0)" } ?? "all events"
    return "\(name) observes \(events)\(senderType.map { " from \($0)" } ?? "") at \(site)"
  }
}
