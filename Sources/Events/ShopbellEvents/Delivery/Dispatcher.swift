/// Decides when and in which frame a center's posts are delivered: at once, or after the event that
/// this thread is delivering.
///
/// An ordinary post goes from here to `ObserverCaller`, which finds its `Route`, the sorted list of
/// its observers, in the thread's `RouteCache`. Only on a miss does it take the `Registry`'s lock, as
/// it does in a thread that takes turns among more than about a hundred types and senders. It writes
/// to no memory that another poster uses. In place of retaining the route and each handler, it
/// announces them in its `Hazards`: an atomic exchange for each observer, and two for the post.
struct Dispatcher {
  let center: EventCenter

  /// The way in for an ordinary post. With no trace and no delivery under way on this thread, it
  /// takes no lock, retains nothing and allocates nothing.
  @inline(__always)
  func submit<E>(_ event: E, to channel: Channel, from sender: AnyObject?, site: CallSite) {
    Frame.withOutermost(in: center.frames) { frame in
      guard frame.center == nil, !center.isTracing else {
        return submitNestedOrTraced(event, to: channel, from: sender, site: site, in: frame)
      }
      frame.run(for: center) {
        center.caller.giveToAll(event, on: channel, from: sender, in: frame)
      }
    }
  }

  /// The way in for any post.
  @inline(never)
  func submit<E>(_ event: E, in envelope: Envelope) {
    var envelope = envelope
    envelope.traced = center.trace?.message(
      traceLabel(of: event), from: envelope.sender, at: envelope.site, payload: event)
    let parent = Frame.innermostBusy()
    let host = parent.flatMap { self.host(under: $0, isImmediate: envelope.isImmediate) }
    if let parent, stopsRunaway(E.self, under: parent, in: host) {
      envelope.traced?.record(.posted)
      envelope.traced?.record(.dropped)
      return
    }
    guard let parent, let host else {
      return Frame.runFree(for: center) { center.caller.giveToAll(event, in: envelope, in: $0) }
    }

    // Going through a weak reference keeps a live sender until its event is delivered, without
    // reviving one that is posting from its `deinit`.
    let sender = envelope.sender.map(Sender.init)
    envelope.sender = sender?.object
    let job = WaitingJob(for: center, posting: E.self, traced: envelope.traced) {
      [center, envelope] frame in
      withExtendedLifetime(sender) { center.caller.giveToAll(event, in: envelope, in: frame) }
    }
    host.notes.waiting.append(WaitingDelivery(job, parent.causesOfNextEvent))
  }

  /// Gives a new observer the sticky event that it missed, and then what was held back meanwhile.
  func catchUp(_ observer: Observer, with entry: StickyEvents.Entry) {
    let parent = Frame.innermostBusy()
    let host = parent.flatMap { self.host(under: $0, isImmediate: true) }
    // A handler that observes again gets the same event again, which is a cycle like any other.
    let isStopped = parent.map { stopsRunaway(entry.eventType, under: $0, in: host) } ?? false
    let missed = !isStopped && entry.isCurrent(for: observer.channel) ? entry : nil
    let job = WaitingJob(for: center) { [center] frame in
      center.caller.catchUp(observer, with: missed, in: frame)
    }
    guard let parent, let host else { return Frame.runFree(for: center, job.body) }
    host.notes.waiting.append(WaitingDelivery(job, parent.causesOfNextEvent))
  }

  /// Delivers an event that has reached the actor of its observer.
  func deliverOnActor<E>(_ event: E, to observer: Observer, traced: TracedMessage?) {
    Frame.runFree(for: center) { frame in
      frame.eventType = E.self
      center.caller.call(
        observer, with: event, from: nil, in: frame, traced: traced, isOnActor: true)
      frame.hazards.clear()
    }
  }

  /// Runs `body` after the posts that wait on this thread, if there are any.
  func afterWaitingPosts(_ body: @escaping () -> Void) {
    guard let parent = Frame.innermostBusy(), let host = host(under: parent, isImmediate: false),
      !host.notes.waiting.isEmpty
    else { return }
    host.notes.waiting.append(
      WaitingDelivery(WaitingJob(for: center) { _ in body() }, CauseChain()))
  }

  /// The frame in which a post from a handler must wait, or `nil` if it is delivered at once.
  private func host(under parent: Frame, isImmediate: Bool) -> Frame? {
    let own = isImmediate ? nil : Frame.outermostBusy { $0.center == ObjectIdentifier(center) }
    return own ?? (parent.isDeepest ? parent : nil)
  }

  @inline(never)
  private func submitNestedOrTraced<E>(
    _ event: E, to channel: Channel, from sender: AnyObject?, site: CallSite, in frame: Frame
  ) {
    if enqueueUntraced(event, to: channel, from: sender, in: frame) { return }
    submit(event, in: Envelope(channel: channel, sender: sender, site: site))
  }

  /// Queues the usual post from a handler without allocating, and says whether it was one.
  @inline(__always)
  private func enqueueUntraced<E>(
    _ event: E, to channel: Channel, from sender: AnyObject?, in frame: Frame
  ) -> Bool {
    guard frame.center == ObjectIdentifier(center), frame.isInnermost, !center.isTracing else {
      return false
    }
    let kept = sender.flatMap(WeakObject.retainedIfAlive)
    guard kept != nil || sender == nil else { return false }
    let notes = frame.notes
    let causes = notes.causes.followed(by: frame.eventType)
    guard !notes.cycleGuard.stops(E.self, causes, backlog: notes.waiting.count, in: center) else {
      return true
    }
    notes.waiting.append(WaitingDelivery(event, on: channel, from: kept, causes))
    return true
  }

  private func stopsRunaway(_ type: Any.Type, under parent: Frame, in host: Frame?) -> Bool {
    Frame.withOutermost { $0.notes.cycleGuard }.stops(
      type, parent.causesOfNextEvent, backlog: host?.notes.waiting.count ?? 0, in: center)
  }
}

extension EventCenter {
  var dispatcher: Dispatcher { Dispatcher(center: self) }
}
