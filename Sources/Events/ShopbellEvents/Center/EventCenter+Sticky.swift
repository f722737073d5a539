extension EventCenter {
  /// Posts an event and keeps it, so that an observer or stream that comes later starts with it.
  ///
  /// The center keeps the latest sticky event of each type, and of each type from each live sender.
  ///
  /// Only an observer of exactly that type starts with it: before `observe` returns, or later if it
  /// is on an actor. A plain post does not replace it, and one from a handler is kept only when its
  /// turn comes. If two threads post at once, an observer may end on either; a ``LiveValue`` has one
  /// order.
  ///
  /// What is posted while a late observer is getting its event is held, and delivered next by the
  /// thread that called `observe`. Past 64 held posts each poster pauses for a millisecond, and if
  /// the handler is slower than that, `observe` returns only when the posts let up.
  public func postSticky<E: Event>(
    _ event: E, from sender: AnyObject? = nil, file: StaticString = #fileID, line: UInt = #line
  ) {
    let channel = Channel(E.self, from: sender)
    dispatcher.submit(
      event,
      in: Envelope(channel: channel, sender: sender, site: CallSite(file, line), isSticky: true))
  }

  /// The sticky event that a new observer of this type and sender would get.
  public func sticky<E: Event>(_ type: E.Type, from sender: AnyObject? = nil) -> E? {
    let channel = Channel(type, from: sender)
    let entry = registry.withSticky { $0.entries[channel] }
    return entry?.isCurrent(for: channel) == true ? entry?.event as? E : nil
  }

  /// The latest sticky event of a type from each live sender, oldest first.
  public func stickyBySender<E: Event>(_ type: E.Type) -> [(sender: AnyObject, event: E)] {
    let typeID = Channel(type, from: nil).typeID
    return registry.withSticky { $0.entriesBySender(ofType: typeID) }.compactMap { entry in
      guard let sender = entry.sender?.object, let event = entry.event as? E else { return nil }
      return (sender, event)
    }
  }

  /// Forgets the sticky events of a type, from every sender. That includes any that a handler has
  /// posted on this thread and that still wait for their turn.
  public func removeSticky<E: Event>(_ type: E.Type) {
    let typeID = Channel(type, from: nil).typeID
    let remove = { [registry] in _ = registry.withSticky { $0.removeAll(ofType: typeID) } }
    remove()
    dispatcher.afterWaitingPosts(remove)
  }

  /// Forgets the sticky event of a type from one sender, and keeps those of the others.
  public func removeSticky<E: Event>(_ type: E.Type, from sender: AnyObject) {
    let channel = Channel(type, from: sender)
    let remove = { [registry] in _ = registry.withSticky { $0.remove(from: channel) } }
    remove()
    dispatcher.afterWaitingPosts(remove)
  }
}
