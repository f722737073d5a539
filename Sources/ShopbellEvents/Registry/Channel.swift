/// What an observer listens to, or what a post is addressed to.
struct Channel: Hashable {
  /// The identity of the event type, or zero for all events. The lowest bit, which alignment leaves
  /// free, marks main-actor events, so that an ordinary post can never reach their handlers.
  private(set) var topic: UInt
  /// `nil` for any sender.
  private(set) var sender: ObjectIdentifier?

  init<E: Event>(_ type: E.Type, from sender: AnyObject?) {
    topic = UInt(bitPattern: ObjectIdentifier(type))
    self.sender = sender.map(ObjectIdentifier.init)
  }

  init<E: MainActorEvent>(mainActor type: E.Type, from sender: AnyObject?) {
    topic = UInt(bitPattern: ObjectIdentifier(type)) | 1
    self.sender = sender.map(ObjectIdentifier.init)
  }

  init(allEventsFrom sender: AnyObject?) {
    topic = 0
    self.sender = sender.map(ObjectIdentifier.init)
  }

  var isForAllEvents: Bool { topic == 0 }

  var fromAnySender: Channel {
    var channel = self
    channel.sender = nil
    return channel
  }

  var forAllEvents: Channel {
    var channel = self
    channel.topic = 0
    return channel
  }

  /// The channels for this sender whose observers hear a post to this one. Main-actor events are
  /// not `Sendable`, so observers of all events cannot have them.
  var audience: [Channel] { topic & 1 == 0 ? [self, forAllEvents] : [self] }

  var digest: UInt { topic &+ 31 &* (sender.map(UInt.init(bitPattern:)) ?? 0) }

  func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}
