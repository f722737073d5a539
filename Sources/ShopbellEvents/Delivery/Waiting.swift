/// A delivery that waits for the current one on its thread.
///
/// An untraced post to the frame's own center is held in place, so a small event allocates nothing.
/// Anything else is a job.
struct Waiting {
  private let event: Any
  private let channel: Channel
  private let sender: AnyObject?
  private let job: WaitingJob?
  private let lineage: Lineage

  @inline(__always)
  init<E>(_ event: E, on channel: Channel, from sender: AnyObject?, _ lineage: Lineage) {
    self.event = event
    self.channel = channel
    self.sender = sender
    self.lineage = lineage
    job = nil
  }

  init(_ job: WaitingJob, _ lineage: Lineage) {
    event = ()
    channel = Channel(allEventsFrom: nil)
    sender = nil
    self.job = job
    self.lineage = lineage
  }

  @inline(__always)
  func deliver(for center: EventCenter, in frame: Frame, notes: FrameNotes, runaways: Runaways) {
    notes.lineage = lineage
    if let job { return job.run(in: frame, unlessDiscardedBy: runaways) }
    func give<E>(_ event: E) {
      if runaways.discards(E.self) { return }
      center.handover.giveToAll(event, on: channel, from: sender, in: frame)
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

  fileprivate func run(in frame: Frame, unlessDiscardedBy runaways: Runaways) {
    if let postedType, runaways.discards(postedType) {
      traced?.record(.posted)
      traced?.record(.dropped)
    } else {
      frame.center = center
      body(frame)
    }
  }
}
