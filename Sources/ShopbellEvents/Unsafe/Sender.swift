/// Remembers a sender without keeping it alive.
///
/// Posts find their observers by the sender's address, so no new object may take that address while
/// it is remembered. An unowned reference sees to that: the object is deinitialized on time, but
/// its storage waits for the reference. Objective-C objects make no such promise, so where they
/// exist each delivery checks `isFreed` instead.
///
/// Invariant: `pin` is never read, and `object` is only ever compared, named or passed on.
final class Sender: @unchecked Sendable {
  private(set) weak var object: AnyObject?
  #if _runtime(_ObjC)
    static let holdsAddress: Bool = false
  #else
    static let holdsAddress: Bool = true
    private unowned let pin: AnyObject
  #endif

  /// `object` may be in its `deinit`, and then counts as freed.
  @inline(never)
  init(_ object: AnyObject) {
    #if !_runtime(_ObjC)
      pin = object
    #endif
    self.object = object
  }

  var isFreed: Bool { object == nil }
}
