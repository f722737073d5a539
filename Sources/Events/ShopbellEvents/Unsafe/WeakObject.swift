/// Refers to an object without keeping it alive, at a fraction of the cost of `weak`.
///
/// An unowned reference lets the object be deinitialized on time, but keeps its storage. So the
/// runtime can be asked to retain the object unless its `deinit` has begun, and no new object can
/// take its address. Objective-C objects make no such promise, so where they exist this is a `weak`
/// reference. So it is in a statically linked program, where the runtime's call cannot be looked up.
///
/// Invariant: `pin` is never read.
@usableFromInline
final class WeakObject: @unchecked Sendable {
  @usableFromInline
  typealias TryRetain = @convention(c) (UnsafeRawPointer) -> UnsafeRawPointer?

  #if _runtime(_ObjC)
    static let holdsAddress: Bool = false
    private static let tryRetain: TryRetain? = nil
  #else
    static let holdsAddress: Bool = true
    private static let tryRetain: TryRetain? = Platform.symbol(named: "swift_tryRetain")
      .map { unsafeBitCast($0, to: TryRetain.self) }
    private unowned let pin: AnyObject
  #endif
  /// A copy, to spare each use the check that a static property has been initialized.
  @usableFromInline let tryRetain: TryRetain? = WeakObject.tryRetain
  @usableFromInline let address: UnsafeRawPointer
  @exclusivity(unchecked) private weak var fallback: AnyObject?

  /// `object` may be in its `deinit`, and then counts as freed.
  @usableFromInline @inline(never)
  init(_ object: AnyObject) {
    #if !_runtime(_ObjC)
      pin = object
    #endif
    address = UnsafeRawPointer(Unmanaged.passUnretained(object).toOpaque())
    if tryRetain == nil { fallback = object }
  }

  /// The object, unless it has been freed. Letting go of it may run its `deinit`.
  @usableFromInline
  var object: AnyObject? {
    guard let tryRetain else { return fallback }
    return tryRetain(address).map { Unmanaged<AnyObject>.fromOpaque($0).takeRetainedValue() }
  }

  /// Calls `body` with the object, which must be an `Object`, and says whether it was still alive.
  @inlinable @inline(__always)
  func withObject<Object: AnyObject>(as _: Object.Type, _ body: (Object) -> Void) -> Bool {
    // Going through `object` and a cast would retain a second time.
    guard let tryRetain else { return (object as? Object).map(body) != nil }
    guard let retained = tryRetain(address) else { return false }
    body(Unmanaged<Object>.fromOpaque(retained).takeRetainedValue())
    return true
  }

  /// A reference to `object` that may be kept, or `nil` if it may be in its `deinit`.
  @inline(__always)
  static func retainedIfAlive(_ object: AnyObject) -> AnyObject? {
    tryRetain?(Unmanaged.passUnretained(object).toOpaque())
      .map { Unmanaged<AnyObject>.fromOpaque($0).takeRetainedValue() }
  }
}
