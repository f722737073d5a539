/// The routes that one frame used lately, so that posting again takes no lock.
///
/// Invariant: a cached route is not retained, and may be gone. It is followed only after it has
/// been announced and its registry is then seen to be at the same revision still. No two
/// registries ever share a revision, and a registry moves on before it lets go of a route.
struct RouteCache: ~Copyable {
  private struct Entry {
    let channel: Channel
    let revision: UInt64
    let route: Unmanaged<Route>
  }

  private static let indexBits: UInt64 = 7
  private let entries: UnsafeMutablePointer<Entry?> = .allocate(capacity: 1 << indexBits)

  init() { entries.initialize(repeating: nil, count: 1 << Self.indexBits) }

  deinit { entries.deallocate() }

  /// Calls `body` with the current route for a channel.
  @inline(__always)
  func withRoute(
    for channel: Channel, in registry: Registry, hazards: borrowing Hazards, _ body: (Route) -> Void
  ) {
    let slot = entries + Self.index(of: channel, in: registry)
    var route: Unmanaged<Route>?
    if let entry = slot.pointee, entry.channel == channel {
      hazards.announce(entry.route)
      if entry.revision == registry.revision { route = entry.route }
    }
    (route ?? refill(slot, channel, registry, hazards))._withUnsafeGuaranteedRef(body)
  }

  @inline(never)
  private func refill(
    _ slot: UnsafeMutablePointer<Entry?>, _ channel: Channel, _ registry: Registry,
    _ hazards: borrowing Hazards
  ) -> Unmanaged<Route> {
    // Announcing under the lock comes before any writer that could retire the route.
    registry.withLockedRoute(for: channel) { current in
      let route = Unmanaged.passUnretained(current)
      hazards.announce(route)
      slot.pointee = Entry(channel: channel, revision: registry.revision, route: route)
      return route
    }
  }

  @inline(__always)
  private static func index(of channel: Channel, in registry: Registry) -> Int {
    Int(channel.digest(seed: Int(bitPattern: ObjectIdentifier(registry))) >> (64 - indexBits))
  }
}
