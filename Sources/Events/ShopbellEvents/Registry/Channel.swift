/// What an observer listens to, or what a post is addressed to.
@usableFromInline
struct Channel: Hashable {
  /// The identity of the event type, or zero for families. The lowest bit, which alignment leaves
  /// free, marks main-actor events, so that an ordinary post can never reach their handlers.
  private(set) var typeID: UInt
  /// `nil` for any sender.
  private(set) var sender: ObjectIdentifier?

  @usableFromInline @inline(__always)
  init<E: Event>(_ type: E.Type, from sender: AnyObject?) {
    typeID = UInt(bitPattern: ObjectIdentifier(type))
    self.sender = sender.map(ObjectIdentifier.init)
  }

  @inline(__always)
  init<E: MainActorEvent>(mainActor type: E.Type, from sender: AnyObject?) {
    typeID = UInt(bitPattern: ObjectIdentifier(type)) | 1
    self.sender = sender.map(ObjectIdentifier.init)
  }

  init(allEventsFrom sender: AnyObject?) {
    typeID = 0
    self.sender = sender.map(ObjectIdentifier.init)
  }

  var isForAllEvents: Bool { typeID == 0 }

  var fromAnySender: Channel {
    var channel = self
    channel.sender = nil
    return channel
  }

  var forAllEvents: Channel {
    var channel = self
    channel.typeID = 0
    return channel
  }

  /// The channels whose observers may hear a post to this one.
  var audience: [Channel] {
    sender == nil ? [self, forAllEvents] : [self, forAllEvents] + fromAnySender.audience
  }

  /// Fibonacci hashing: the top bits of the product depend on every bit of the addresses.
  @inline(__always)
  func digest(seed: Int) -> UInt64 {
    let sender = sender.map(UInt.init(bitPattern:)) ?? 0
    return UInt64(typeID &+ 31 &* sender &+ UInt(bitPattern: seed)) &* 0x9E37_79B9_7F4A_7C15
  }

  /// `Dictionary` calls this when it is there. The standard hash resists chosen keys, which
  /// addresses are not, and would be the largest cost of observing.
  @usableFromInline
  func _rawHashValue(seed: Int) -> Int { Int(truncatingIfNeeded: digest(seed: seed).byteSwapped) }
}
