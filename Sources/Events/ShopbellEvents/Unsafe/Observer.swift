import Synchronization

/// One registration. Routes and tokens may hold it long after it is cancelled, so everything of the
/// user's is in its handler, which goes as soon as no call is running.
///
/// Invariants: `slot` holds one reference to the handler until `takeHandler()`. It is read either
/// under the registry's lock or after announcing the observer. The handler's class is the one that
/// `kind` names, for the event type of the channel. A handler never changes, and its closure is
/// either `@Sendable` or on a main-actor channel, to which only the main actor can post.
final class Observer: @unchecked Sendable {
  enum Kind {
    /// A `PlainHandler<E>`.
    case plain
    /// A `ManagedHandler<E>`.
    case managed
    /// A `FamilyHandler`.
    case family
  }

  private let slot: Atomic<Unmanaged<Handler>?>
  let registry: Registry
  let channel: Channel
  let priority: Int
  /// Grows with each registration.
  let number: UInt64
  let site: CallSite
  let kind: Kind
  let outlivesToken: Bool
  private let hasCaughtUp: Atomic<Bool>

  init(
    _ handler: Handler, in registry: Registry, channel: Channel, priority: Int, number: UInt64,
    site: CallSite, isCatchingUp: Bool
  ) {
    assert(channel.isForAllEvents == (handler is FamilyHandler))
    slot = Atomic(.passRetained(handler))
    kind = channel.isForAllEvents ? .family : handler.isManaged ? .managed : .plain
    outlivesToken = handler.hasOwner
    hasCaughtUp = Atomic(!isCatchingUp)
    self.registry = registry
    self.channel = channel
    self.priority = priority
    self.number = number
    self.site = site
  }

  var isCancelled: Bool { slot.load(ordering: .sequentiallyConsistent) == nil }

  /// Whether the sticky event that it missed is still on its way. Posts are held back meanwhile.
  var isCatchingUp: Bool { !hasCaughtUp.load(ordering: .acquiring) }

  /// Call this only under the registry's lock.
  func finishCatchingUp() { hasCaughtUp.store(true, ordering: .releasing) }

  /// The handler. Call this only under the registry's lock.
  func lockedHandler() -> Handler? { slot.load(ordering: .relaxed)?.takeUnretainedValue() }

  /// The handler, if it observes a family. Call this only under the registry's lock.
  func lockedFamily() -> FamilyHandler? {
    kind == .family ? lockedHandler() as? FamilyHandler : nil
  }

  /// Cancels the observer. Call this only under the registry's lock, and pass the result to
  /// `Hazards.keep(_:whileInUse:)` before letting go of it.
  func takeHandler() -> Handler? {
    slot.exchange(nil, ordering: .sequentiallyConsistent)?.takeRetainedValue()
  }

  /// Calls `body` with the handler, unless the observer is cancelled. `Class` must match `kind`.
  @inline(__always)
  func withHandler<Class: AnyObject>(
    as _: Class.Type, hazards: borrowing Hazards, _ body: (Class) -> Void
  ) {
    hazards.announce(self)
    guard let handler = slot.load(ordering: .sequentiallyConsistent) else { return }
    Unmanaged<Class>.fromOpaque(handler.toOpaque())._withUnsafeGuaranteedRef(body)
  }
}
