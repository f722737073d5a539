import Synchronization

/// The place where one thread delivers the events of one center.
///
/// A thread has an outermost frame, and takes an inner one when a handler posts to another center.
///
/// Invariants: only its thread touches a frame, apart from `hazards` and the two links. Frames are
/// never freed, so any thread may follow the links without a lock. A thread that ends takes its
/// frames off the list, and leaves them for the next one.
final class Frame: @unchecked Sendable {
  /// Each frame is several calls deep, and 512 KB is a usual size for a thread's stack.
  private static let maximumDepth = 64

  /// The outermost frames of the live threads, as a list. It changes only under the lock of `spare`.
  private static let newest = Atomic<Unmanaged<Frame>?>(nil)
  private static let spare = Locked<[Frame]>([])
  /// Where each thread keeps its outermost frame.
  static let ofThisThread = Platform.ThreadLocal { pointer in
    guard let pointer = pointer as UnsafeMutableRawPointer? else { return }
    Unmanaged<Frame>.fromOpaque(pointer).takeUnretainedValue().retire()
  }

  let hazards = Hazards()
  let routes = RouteCache()
  /// The center whose event is being delivered, or `nil` while the frame is free.
  @exclusivity(unchecked) var center: ObjectIdentifier?
  @exclusivity(unchecked) var eventType: Any.Type = Never.self
  /// Whether `storedNotes` are in use. Most deliveries need none.
  @exclusivity(unchecked) var hasNotes: Bool = false
  let storedNotes = FrameNotes()
  /// How many frames this one is inside.
  let depth: Int
  private(set) lazy var inner: Frame = Frame(depth: depth + 1)
  /// `inner`, while it is in use.
  private let busyInner = Atomic<Unmanaged<Frame>?>(nil)
  private let older = Atomic<Unmanaged<Frame>?>(nil)
  private var newer: Unmanaged<Frame>?
  /// Keeps the fields that two threads write to on different cache lines.
  private let padding = (SIMD8<UInt64>.zero, SIMD8<UInt64>.zero)

  private init(depth: Int) { self.depth = depth }

  var isInnermost: Bool { busyInner.load(ordering: .relaxed) == nil }

  /// Whether a delivery must wait in this frame, because the stack might not hold another.
  var isDeepest: Bool { depth >= Self.maximumDepth }

  /// Calls `body` with the inner frame, which other threads can see meanwhile.
  func withInner(_ body: (Frame) -> Void) {
    busyInner.store(.passUnretained(inner), ordering: .sequentiallyConsistent)
    body(inner)
    busyInner.store(nil, ordering: .sequentiallyConsistent)
  }

  /// Calls `body` with the outermost frame of this thread.
  @inline(__always)
  static func withOutermost<Result>(
    in storage: Platform.ThreadLocal = ofThisThread, _ body: (Frame) -> Result
  ) -> Result {
    Unmanaged<Frame>.fromOpaque(storage.pointer ?? adoptFrame())._withUnsafeGuaranteedRef(body)
  }

  /// Calls `body`, at least once, with every frame that was in use before this call and still is.
  @inline(__always)
  static func visitAll(_ body: (Frame) -> Void) {
    var next = newest.load(ordering: .sequentiallyConsistent)
    while let frame = next { next = frame._withUnsafeGuaranteedRef { $0.visitThread(body) } }
  }

  /// Visits this outermost frame and the busy ones inside it, and returns the next thread's.
  /// Inlining it crashes the optimizer of Swift 6.3.
  @inline(never)
  private func visitThread(_ body: (Frame) -> Void) -> Unmanaged<Frame>? {
    body(self)
    var next = busyInner.load(ordering: .sequentiallyConsistent)
    while let frame = next?.takeUnretainedValue() {
      body(frame)
      next = frame.busyInner.load(ordering: .sequentiallyConsistent)
    }
    return older.load(ordering: .sequentiallyConsistent)
  }

  fileprivate static func adopt() -> UnsafeMutableRawPointer {
    let pointer = spare.withLock { spare in
      let frame = spare.popLast() ?? Unmanaged.passRetained(Frame(depth: 0)).takeUnretainedValue()
      let first = newest.load(ordering: .relaxed)
      frame.newer = nil
      frame.older.store(first, ordering: .sequentiallyConsistent)
      first?.takeUnretainedValue().newer = .passUnretained(frame)
      newest.store(.passUnretained(frame), ordering: .sequentiallyConsistent)
      return Unmanaged.passUnretained(frame).toOpaque()
    }
    ofThisThread.pointer = pointer
    return pointer
  }

  /// Takes this frame off the list. It keeps `older`, so that a visitor who has got this far goes
  /// on. If the frame is adopted first, the visitor starts again from the newest.
  private func retire() {
    Self.spare.withLock { spare in
      let next = older.load(ordering: .relaxed)
      next?.takeUnretainedValue().newer = newer
      if let newer {
        newer.takeUnretainedValue().older.store(next, ordering: .sequentiallyConsistent)
      } else {
        Self.newest.store(next, ordering: .sequentiallyConsistent)
      }
      spare.append(self)
    }
  }
}

/// A free function, because calling a static one would make every post look up the class first.
@inline(never)
private func adoptFrame() -> UnsafeMutableRawPointer { Frame.adopt() }
