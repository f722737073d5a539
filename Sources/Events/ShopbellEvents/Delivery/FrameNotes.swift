/// What a frame must remember once its handlers post, or while a trace is on.
final class FrameNotes {
  /// The events that led to the one being delivered.
  @exclusivity(unchecked) var causes = CauseChain()
  /// Only that of a thread's outermost frame is used.
  let cycleGuard = CycleGuard()
  /// The traced call that is running.
  @exclusivity(unchecked) var tracedCall: TracedMessage.Call?
  /// Deliveries that wait for the current one.
  @exclusivity(unchecked) var waiting = RingBuffer<WaitingDelivery>()

  /// Makes the notes as good as new, once nothing waits.
  func reset() {
    causes = CauseChain()
    cycleGuard.removeAll()
    if tracedCall != nil { tracedCall = nil }
    waiting.shrink()
  }
}

extension Frame {
  /// The notes, if the delivery under way has taken any.
  var existingNotes: FrameNotes? { hasNotes ? storedNotes : nil }

  @inline(__always)
  var notes: FrameNotes {
    hasNotes = true
    return storedNotes
  }

  /// The causes of an event that is posted from this frame's handler.
  var causesOfNextEvent: CauseChain { notes.causes.followed(by: eventType) }

  /// The frame of the delivery that this thread is in the middle of, if any.
  static func innermostBusy() -> Frame? { outermostBusy { $0.isInnermost } }

  /// The first frame that this thread is delivering in and that meets a condition.
  @inline(__always)
  static func outermostBusy(where condition: (Frame) -> Bool) -> Frame? {
    var next = withOutermost { $0.center == nil ? nil : $0 }
    while let frame = next, !condition(frame) { next = frame.isInnermost ? nil : frame.inner }
    return next
  }

  /// Runs `delivery` at once, in this thread's first free frame.
  static func runFree(for center: EventCenter, _ delivery: (Frame) -> Void) {
    guard let parent = innermostBusy() else {
      return withOutermost { frame in frame.run(for: center) { delivery(frame) } }
    }
    parent.withInner { frame in
      frame.notes.causes = parent.causesOfNextEvent
      frame.run(for: center) { delivery(frame) }
    }
  }

  /// Takes this free frame for `delivery`, and then for whatever its handlers post to `center`.
  @inline(__always)
  func run(for center: EventCenter, _ delivery: () -> Void) {
    self.center = ObjectIdentifier(center)
    delivery()
    if hasNotes { deliverWaiting(for: center) }
    self.center = nil
  }

  @inline(never)
  private func deliverWaiting(for center: EventCenter) {
    let notes = storedNotes
    let cycleGuard =
      depth == 0 ? notes.cycleGuard : Frame.withOutermost { $0.storedNotes.cycleGuard }
    // Each delivery is released inside the loop, because an event's `deinit` may post too.
    while !notes.waiting.isEmpty {
      if notes.tracedCall != nil { notes.tracedCall = nil }
      let next = notes.waiting.removeFirst()
      next.deliver(for: center, in: self, notes: notes, cycleGuard: cycleGuard)
    }
    notes.reset()
    hasNotes = false
  }
}
