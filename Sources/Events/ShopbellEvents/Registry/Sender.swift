/// Remembers a sender without keeping it alive, unless it is a topic, which nobody else holds.
///
/// Posts find their observers by the sender's address, so no new object may take that address while
/// it is remembered. Where `holdsAddress` is false, each delivery checks `isFreed` instead.
enum Sender: Sendable {
  case weak(WeakObject)
  case topic(EventTopic)

  static var holdsAddress: Bool { WeakObject.holdsAddress }

  /// `object` may be in its `deinit`, and then counts as freed.
  init(_ object: AnyObject) {
    let isTopic = type(of: object) == EventTopic.self
    self = isTopic ? .topic(unsafeDowncast(object, to: EventTopic.self)) : .weak(WeakObject(object))
  }

  var object: AnyObject? {
    switch self {
    case .weak(let reference): reference.object
    case .topic(let topic): topic
    }
  }

  var isFreed: Bool { object == nil }
}
