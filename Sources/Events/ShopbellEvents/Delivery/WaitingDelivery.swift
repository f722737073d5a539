/// A delivery that waits for the current one on its thread.
///
/// An untraced post to the frame's own center is held in place, so a small event allocates nothing.
/// Anything else is a job.
struct WaitingDelivery {
  private let event: Any
  private let channel: Channel
  private let sender: AnyObject?
  private let job: WaitingJob?
  private let causes: CauseChain

  @inline(__always)
  init<E>(_ event: E, on channel: Channel, from sender: AnyObject?, _ causes: CauseChain) {
    self.event = event
    self.channel = channel
    self.sender = sender
    self.causes = causes
    job = nil
  }

  init(_ job: WaitingJob, _ causes: CauseChain) {
    event = ()
    channel = Channel(allEventsFrom: nil)
    sender = nil
    self.job = job
    self.causes = causes
  }

  @inline(__always)
  func deliver(for center: EventCenter, in frame: Frame, notes: FrameNotes, cycleGuard: CycleGuard)
  {
    notes.causes = causes
    if let job { return job.run(in: frame, unlessDiscardedBy: cycleGuard) }
    func give<E>(_ event: E) {
      if cycleGuard.discards(E.self) { return }
      center.caller.giveToAll(event, on: channel, from: sender, in: frame)
    }
    _openExistential(event, do: give)
  }
}

/// Work that waits for a frame. In the deepest frame it may be for any center.
final class WaitingJob {
  let body: (Frame) -> Void
  private let center: ObjectIdentifier
  private let postedType: Any.Type?
  private let traced: TracedMessage?

  init(
    for center: EventCenter, posting postedType: Any.Type? = nil, traced: TracedMessage? = nil,
    body: @escaping (Frame) -> Void
  ) {
    self.center = ObjectIdentifier(center)
    self.postedType = postedType
    self.traced = traced
    self.body = body
  }

  fileprivate func run(in frame: Frame, unlessDiscardedBy cycleGuard: CycleGuard) {
    if let postedType, cycleGuard.discards(postedType) {
      traced?.record(.posted)
      traced?.record(.dropped)
    } else {
      frame.center = center
      body(frame)
    }
  }
}
