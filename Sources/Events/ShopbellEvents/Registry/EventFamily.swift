/// A set of event types, and the type as which a handler takes their events.
struct EventFamily<Member> {
  /// What to list as observed. There are none for all events.
  let types: [Any.Type]
  /// Whether an event, posted as the given type, belongs.
  let includes: (_ event: Any, _ postedType: Any.Type) -> Bool

  /// The events that are a `Member`.
  init(_: Member.Type) {
    types = Member.self == (any Event).self || Member.self == Any.self ? [] : [Member.self]
    includes = { event, _ in event is Member }
  }

  /// The events that are posted as one of `types`.
  init(anyOf types: [any Event.Type]) where Member == any Event {
    require(!types.isEmpty, "observe(anyOf:) needs at least one event type")
    let wanted = Set(types.map { ObjectIdentifier($0) })
    self.types = types.map { $0 }
    includes = { _, postedType in wanted.contains(ObjectIdentifier(postedType)) }
  }
}
