import Synchronization

/// Says which route and which observer one delivery is using, so that it need not retain them.
///
/// Retaining would make every posting thread write to the same reference counts. These hazard
/// pointers are written by one thread only. They are safe because of three rules:
///
/// 1. A reader announces what it is about to use, and *then* checks that it is still current.
/// 2. A writer makes an object no longer current, and *then* looks at every announcement.
/// 3. A writer that finds the object announced leaves a reference with that reader, who lets go of
///    it in `clear()`.
///
/// Each step is sequentially consistent, so either the reader sees the change or the writer sees
/// the announcement. A weaker ordering would let both miss. The writer pays for this: cancelling
/// reads the announcements of every live thread that has posted.
struct Hazards: ~Copyable {
  private let route = Atomic<UnsafeMutableRawPointer?>(nil)
  private let observer = Atomic<UnsafeMutableRawPointer?>(nil)
  private let hasLeftovers = Atomic(false)
  private let leftovers = Locked<[AnyObject]>([])

  // MARK: For the thread that delivers

  var isInHandler: Bool { observer.load(ordering: .relaxed) != nil }

  @inline(__always)
  func announce(_ next: Unmanaged<Route>) {
    route.store(next.toOpaque(), ordering: .sequentiallyConsistent)
  }

  @inline(__always)
  func announce(_ next: Observer) {
    observer.store(Unmanaged.passUnretained(next).toOpaque(), ordering: .sequentiallyConsistent)
  }

  /// Withdraws both announcements. This may run users' `deinit`s.
  @inline(__always)
  func clear() {
    // One fence serves both stores, because `announces` reads them in the opposite order.
    observer.store(nil, ordering: .releasing)
    route.store(nil, ordering: .sequentiallyConsistent)
    if hasLeftovers.load(ordering: .sequentiallyConsistent) { releaseLeftovers() }
  }

  @inline(never)
  private func releaseLeftovers() {
    hasLeftovers.store(false, ordering: .sequentiallyConsistent)
    leftovers.exchange([])
  }

  // MARK: For any thread

  /// Keeps `object` alive for as long as a delivery is still using `subject`, which must already
  /// be out of reach of new deliveries.
  static func keep(_ object: AnyObject, whileInUse subject: AnyObject) {
    Frame.visitAll { $0.hazards.keep(object, whileAnnouncing: subject) }
  }

  /// Returns once no delivery is using `observer`, which must already be cancelled.
  static func waitUntilUnused(_ observer: Observer) {
    Frame.visitAll { frame in Platform.wait { frame.hazards.announces(observer) } }
  }

  private func announces(_ subject: AnyObject) -> Bool {
    let address = Unmanaged.passUnretained(subject).toOpaque()
    return route.load(ordering: .sequentiallyConsistent) == address
      || observer.load(ordering: .sequentiallyConsistent) == address
  }

  private func keep(_ object: AnyObject, whileAnnouncing subject: AnyObject) {
    guard announces(subject) else { return }
    leftovers.withLock { $0.append(object) }
    hasLeftovers.store(true, ordering: .sequentiallyConsistent)
    // The reader may have finished just before the flag went up, and may never deliver again.
    if !announces(subject) { leftovers.withLock { $0.removeAll { $0 === object } } }
    withExtendedLifetime(object) {}
  }
}
