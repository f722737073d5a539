import ShopbellEvents

/// The right to share a type as a stream. A center gives each out once, whatever its bridges: a
/// second bridge would send back what the first had heard, without end.
struct Claim: Hashable {
  private static let all = Locked<Set<Claim>>([])

  private let center: ObjectIdentifier
  private let type: ObjectIdentifier
  private let stream: String

  init(_ eventType: any Event.Type, as stream: String, in center: EventCenter) throws(RedisError) {
    (self.center, type, self.stream) = (
      ObjectIdentifier(center), ObjectIdentifier(eventType), stream
    )
    let rival = Self.all.withLock { [self] all in
      let rival = all.first { $0.center == self.center && ($0.type == type || $0.stream == stream) }
      if rival == nil { all.insert(self) }
      return rival
    }
    guard let rival else { return }
    let shared = rival.type == type ? "\(eventType)" : "another type as this stream"
    throw RedisError(.invalidArgument, stream: stream, "the center already shares \(shared)")
  }

  func release() { _ = Self.all.withLock { $0.remove(self) } }
}
