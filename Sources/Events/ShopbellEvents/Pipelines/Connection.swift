import Synchronization

/// One running pipeline, from its sources to its ending: what its token cancels.
@usableFromInline
final class Connection: Sendable {
  /// Not `nil` while the thread is in the handler of any connection.
  private static let handlerMark = Platform.ThreadLocal { _ in }

  let givenName: String?
  let file: StaticString
  let line: UInt

  private let weakOwner: WeakObject?
  private let ownerType: Any.Type?
  private let cancelled = Atomic(false)
  private let runningCount = Atomic(0)
  private let mark = Connection.handlerMark
  /// `nil` once they have run.
  private let cleanUps = Locked<[@Sendable () -> Void]?>([])

  @usableFromInline
  init(owner: AnyObject? = nil, _ name: String?, _ file: StaticString, _ line: UInt) {
    givenName = name
    self.file = file
    self.line = line
    weakOwner = owner.map(WeakObject.init)
    ownerType = owner.map { type(of: $0) }
  }

  static var isInHandler: Bool { handlerMark.pointer != nil }

  var site: CallSite { CallSite(file, line) }
  var name: String { givenName ?? ownerType.map { "\($0)" } ?? site.participant }
  var isCancelled: Bool { cancelled.load(ordering: .sequentiallyConsistent) }

  var hasOwner: Bool { weakOwner != nil }

  /// The owner, if there is one and it is alive. If it has been freed, this ends the connection.
  /// Letting go of the owner may run its `deinit`, so hold no lock.
  func findOwner() -> AnyObject? {
    guard let weakOwner else { return nil }
    let owner = weakOwner.object
    if owner == nil { cancel() }
    return owner
  }

  /// The same, for an ending that knows the owner's type.
  func findOwner<Owner: AnyObject>(as _: Owner.Type) -> Owner? {
    findOwner().map { unsafeDowncast($0, to: Owner.self) }
  }

  /// Whether values are still wanted. This too ends the connection if its owner has been freed.
  @usableFromInline @discardableResult
  func checkIsWanted() -> Bool {
    if hasOwner { _ = findOwner() }
    return !isCancelled
  }

  // MARK: Ending

  /// Runs `cleanUp` when the connection is cancelled, or now if it has been. It must not hold a
  /// step, or the steps would outlive their source.
  func onCancel(_ cleanUp: @escaping @Sendable () -> Void) {
    let isKept = cleanUps.withLock { $0?.append(cleanUp) != nil }
    if !isKept { cleanUp() }
  }

  /// A connection that ends with this one, and can also end by itself.
  func branch() -> Connection {
    let branch = Connection(owner: findOwner(), givenName, file, line)
    onCancel(branch.cancel)
    return branch
  }

  @usableFromInline
  func cancel() {
    cancelled.store(true, ordering: .sequentiallyConsistent)
    for cleanUp in cleanUps.exchange(nil) ?? [] { cleanUp() }
  }

  /// Returns once no call of the handler is running. The connection must have been cancelled.
  func waitUntilUnused() {
    Platform.wait { runningCount.load(ordering: .sequentiallyConsistent) > 0 }
  }

  // MARK: Calling the handler

  /// Runs `handler`, unless the connection has been cancelled.
  @inlinable @inline(__always)
  func call(_ handler: () -> Void) {
    guard let isOutermost = beginCall() else { return }
    handler()
    endCall(isOutermost: isOutermost)
  }

  /// Counts the call before it looks for a cancellation, so that either it sees one or
  /// `waitUntilUnused()` sees the call.
  @usableFromInline
  func beginCall() -> Bool? {
    runningCount.wrappingAdd(1, ordering: .sequentiallyConsistent)
    guard !isCancelled else {
      endCall(isOutermost: false)
      return nil
    }
    let isOutermost = mark.pointer == nil
    if isOutermost { mark.pointer = Unmanaged.passUnretained(self).toOpaque() }
    return isOutermost
  }

  @usableFromInline
  func endCall(isOutermost: Bool) {
    if isOutermost { mark.pointer = nil }
    runningCount.wrappingSubtract(1, ordering: .sequentiallyConsistent)
  }
}
