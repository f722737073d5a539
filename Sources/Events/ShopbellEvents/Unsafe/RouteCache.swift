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

  /// Calls `body` with the current route for a channel, and the revision at which it was current.
  @inline(__always)
  func withRoute<E>(
    for event: E, to channel: Channel, in registry: Registry, hazards: borrowing Hazards,
    _ body: (Route, UInt64) -> Void
  ) {
    let slot = entries + Self.index(of: channel, in: registry)
    var current: Entry?
    if let entry = slot.pointee, entry.channel == channel {
      hazards.announce(entry.route)
      if entry.revision == registry.revision { current = entry }
    }
    let entry = current ?? refill(slot, event, channel, registry, hazards)
    entry.route._withUnsafeGuaranteedRef { body($0, entry.revision) }
  }

  @inline(never)
  private func refill<E>(
    _ slot: UnsafeMutablePointer<Entry?>, _ event: E, _ channel: Channel, _ registry: Registry,
    _ hazards: borrowing Hazards
  ) -> Entry {
    // Announcing under the lock comes before any writer that could retire the route.
    registry.withLockedRoute(for: event, to: channel) { route in
      let entry = Entry(
        channel: channel, revision: registry.revision, route: .passUnretained(route))
      hazards.announce(entry.route)
      slot.pointee = entry
      return entry
    }
  }

  @inline(__always)
  private static func index(of channel: Channel, in registry: Registry) -> Int {
    Int(channel.digest(seed: Int(bitPattern: ObjectIdentifier(registry))) >> (64 - indexBits))
  }
}
