extension EventCenter {
  /// The way in for an ordinary post. With no trace and no delivery under way on this thread, it
  /// takes no lock, retains nothing and allocates nothing.
  @inline(__always)
  func submit<E>(_ event: E, to channel: Channel, from sender: AnyObject?, site: CallSite) {
    Frame.withOutermost(in: frames) { frame in
      guard frame.center == nil, !isTracing else {
        return submit(event, in: Envelope(channel: channel, sender: sender, site: site))
      }
      frame.run(for: self) { deliverUntraced(event, to: channel, from: sender, in: frame) }
    }
  }

  /// The way in for any post.
  @inline(never)
  func submit<E>(_ event: E, in envelope: Envelope) {
    var envelope = envelope
    envelope.traced = trace?.message(
      traceLabel(of: event), from: envelope.sender, at: envelope.site, payload: event)
    let outermost = Frame.withOutermost { $0 }
    guard let parent = Frame.innermostBusy() else {
      return outermost.run(for: self) { deliver(event, envelope, in: outermost) }
    }

    let lineage = parent.lineageOfNextEvent
    let host = Frame.outermostBusy { $0.center == ObjectIdentifier(self) }
    if stopsRunaway(E.self, lineage, backlog: host?.notes.waiting.count ?? 0, in: outermost.notes) {
      envelope.traced?.record(.posted)
      envelope.traced?.record(.dropped)
    } else if let host {
      enqueue(event, envelope, lineage, in: host)
    } else {
      parent.inner.notes.lineage = lineage
      parent.inner.run(for: self) { deliver(event, envelope, in: parent.inner) }
    }
  }

  /// Delivers to one observer, at once: a sticky event that it missed, or an event that has reached
  /// its actor.
  func deliver<E: Event>(
    _ event: E, onlyTo observer: Observer, from sender: AnyObject? = nil, traced: TracedMessage?,
    isOnActor: Bool = false
  ) {
    let parent = Frame.innermostBusy()
    let frame = parent?.inner ?? Frame.withOutermost { $0 }
    if let parent { frame.notes.lineage = parent.lineageOfNextEvent }
    frame.run(for: self) {
      frame.eventType = E.self
      give(event, to: observer, from: sender, in: frame, traced: traced, isOnActor: isOnActor)
      frame.hazards.clear()
    }
  }

  private func enqueue<E>(_ event: E, _ envelope: Envelope, _ lineage: Lineage, in frame: Frame) {
    // Going through a weak reference keeps a live sender until its event is delivered, without
    // reviving one that is posting from its `deinit`.
    let sender = envelope.sender.map(Sender.init)
    var queued = envelope
    queued.sender = sender?.object
    frame.notes.waiting.append { [queued] in
      frame.notes.lineage = lineage
      withExtendedLifetime(sender) { self.deliver(event, queued, in: frame) }
    }
  }

  @inline(__always)
  private func deliverUntraced<E>(
    _ event: E, to channel: Channel, from sender: AnyObject?, in frame: Frame
  ) {
    frame.eventType = E.self
    frame.routes.withRoute(for: event, to: channel, in: registry, hazards: frame.hazards) {
      route, revision in
      route.call(with: event, from: sender, in: registry, asOf: revision, hazards: frame.hazards) {
        observer in
        give(event, to: observer, from: sender, in: frame, traced: nil, isOnActor: false)
      }
    }
    frame.hazards.clear()
  }

  private func deliver<E>(_ event: E, _ envelope: Envelope, in frame: Frame) {
    guard envelope.isSticky || envelope.excluded != nil || envelope.traced != nil else {
      return deliverUntraced(event, to: envelope.channel, from: envelope.sender, in: frame)
    }
    frame.eventType = E.self
    envelope.traced?.record(.posted)
    for observer in route(for: event, envelope).observers where observer !== envelope.excluded {
      give(
        event, to: observer, from: envelope.sender, in: frame, traced: envelope.traced,
        isOnActor: false)
    }
    envelope.traced?.recordIfUnheard(isKept: envelope.isSticky)
    frame.hazards.clear()
  }

  private func route<E>(for event: E, _ envelope: Envelope) -> Route {
    guard envelope.isSticky, let kept = event as? any Event else {
      return registry.withLockedRoute(for: event, to: envelope.channel) { $0 }
    }
    let entry = StickyEvents.Entry(
      event: kept, sender: envelope.sender.map(Sender.init), site: envelope.site,
      original: envelope.traced)
    return registry.store(event, as: entry, for: envelope.channel)
  }

  /// Whether a post must be dropped to end a cycle. The first such post reports the cycle.
  private func stopsRunaway(
    _ type: Any.Type, _ lineage: Lineage, backlog: Int, in notes: FrameNotes
  ) -> Bool {
    if notes.stoppedTypes.contains(ObjectIdentifier(type)) { return true }
    guard
      let cycle = lineage.runawayCycle(
        continuedBy: type, maximumDepth: maximumDepth, backlog: backlog)
    else { return false }
    notes.stoppedTypes.formUnion(cycle.map(ObjectIdentifier.init))
    onRunaway(RunawayCycle(eventTypes: cycle, depth: lineage.depth))
    return true
  }
}
