import Synchronization

/// The place where one thread delivers the events of one center.
///
/// A thread has an outermost frame, and takes an inner one when a handler posts to another center.
///
/// Invariants: only its thread touches a frame, apart from `hazards`. Frames are never freed, so
/// any thread may walk the list of them without a lock. A thread that ends leaves its frames for
/// the next one, so their number follows the most threads that ever posted at one time.
final class Frame: @unchecked Sendable {
  private static let newest = Atomic<Unmanaged<Frame>?>(nil)
  private static let spare = Locked<[Frame]>([])
  /// Where each thread keeps its outermost frame.
  static let ofThisThread = Platform.ThreadLocal { pointer in
    guard let pointer = pointer as UnsafeMutableRawPointer? else { return }
    Frame.spare.withLock { $0.append(Unmanaged<Frame>.fromOpaque(pointer).takeUnretainedValue()) }
  }

  let hazards = Hazards()
  let routes = RouteCache()
  /// The center whose event is being delivered, or `nil` while the frame is free.
  @exclusivity(unchecked) var center: ObjectIdentifier?
  @exclusivity(unchecked) var eventType: Any.Type = Never.self
  /// Made on demand, because most deliveries need none.
  @exclusivity(unchecked) var existingNotes: FrameNotes?
  @exclusivity(unchecked) private var older: Unmanaged<Frame>?
  private(set) lazy var inner: Frame = Frame()
  /// Keeps the fields that two threads write to on different cache lines.
  private let padding = (SIMD8<UInt64>.zero, SIMD8<UInt64>.zero)

  private init() {
    let immortal = Unmanaged.passRetained(self)
    repeat {
      older = Self.newest.load(ordering: .sequentiallyConsistent)
    } while !Self.newest.compareExchange(
      expected: older, desired: immortal, ordering: .sequentiallyConsistent
    ).exchanged
  }

  /// Calls `body` with the outermost frame of this thread.
  @inline(__always)
  static func withOutermost<Result>(
    in storage: Platform.ThreadLocal = ofThisThread, _ body: (Frame) -> Result
  ) -> Result {
    Unmanaged<Frame>.fromOpaque(storage.pointer ?? adopt())._withUnsafeGuaranteedRef(body)
  }

  /// Calls `body` with every frame of every thread.
  @inline(__always)
  static func visitAll(_ body: (Frame) -> Void) {
    var next = newest.load(ordering: .sequentiallyConsistent)
    while let frame = next {
      frame._withUnsafeGuaranteedRef {
        body($0)
        next = $0.older
      }
    }
  }

  @inline(never)
  private static func adopt() -> UnsafeMutableRawPointer {
    let frame = spare.withLock { $0.popLast() } ?? Frame()
    let pointer = Unmanaged.passUnretained(frame).toOpaque()
    ofThisThread.pointer = pointer
    return pointer
  }
}
