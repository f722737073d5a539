/// What a frame must remember once its handlers post, or while a trace is on.
final class FrameNotes {
  /// The events that led to the one being delivered.
  var lineage = Lineage()
  /// The types in cycles that ran away. Only a thread's outermost frame keeps these.
  var stoppedTypes: Set<ObjectIdentifier> = []
  /// The traced call that is running.
  var tracedCall: TracedMessage.Call?
  /// Deliveries that wait for the current one.
  var waiting = Queue<() -> Void>()
}

extension Frame {
  var notes: FrameNotes {
    if let existingNotes { return existingNotes }
    let notes = FrameNotes()
    existingNotes = notes
    return notes
  }

  /// The frame of the delivery that this thread is in the middle of, if any.
  static func innermostBusy() -> Frame? { outermostBusy { $0.inner.center == nil } }

  /// The first frame that this thread is delivering in and that meets a condition.
  @inline(__always)
  static func outermostBusy(where condition: (Frame) -> Bool) -> Frame? {
    var frame = withOutermost { $0 }
    while frame.center != nil {
      if condition(frame) { return frame }
      frame = frame.inner
    }
    return nil
  }

  /// The lineage of an event that is posted from this frame's handler.
  var lineageOfNextEvent: Lineage { notes.lineage.followed(by: eventType) }

  /// Takes this free frame for `delivery`, and then for whatever its handlers post to `center`.
  @inline(__always)
  func run(for center: EventCenter, _ delivery: () -> Void) {
    self.center = ObjectIdentifier(center)
    delivery()
    if existingNotes != nil { deliverWaiting() }
    self.center = nil
  }

  @inline(never)
  private func deliverWaiting() {
    let notes = notes
    // Each delivery is released inside the loop, because an event's `deinit` may post too.
    while !notes.waiting.isEmpty {
      notes.tracedCall = nil
      notes.waiting.popFirst()?()
    }
    existingNotes = nil
  }
}
