/// The latest sticky event of each type, and of each type from each sender.
struct StickyEvents {
  final class Entry {
    let event: any Event
    let eventType: Any.Type
    let sender: Sender?
    let site: CallSite
    let original: TracedMessage?
    /// Grows with each event that is stored.
    fileprivate var number = 0

    init(
      event: any Event, eventType: Any.Type, sender: Sender?, site: CallSite,
      original: TracedMessage?
    ) {
      self.event = event
      self.eventType = eventType
      self.sender = sender
      self.site = site
      self.original = original
    }

    /// The message under which `trace` records a late delivery of this event.
    func traced(in trace: EventTrace) -> TracedMessage {
      if let original, original.trace === trace { return original }
      return trace.message(event.traceLabel, from: sender?.object, at: site, payload: event)
    }

    /// Whether a late observer of `channel` gets this. Reading it may run a `deinit`.
    func isCurrent(for channel: Channel) -> Bool {
      channel.sender == nil || sender?.isFreed == false
    }
  }

  private(set) var entries: [Channel: Entry] = [:]
  private var lastNumber = 0

  /// The latest entry of a type from each sender, oldest first.
  func entriesBySender(ofType typeID: UInt) -> [Entry] {
    entries.filter { $0.key.typeID == typeID && $0.key.sender != nil }.values
      .sorted { $0.number < $1.number }
  }

  /// Returns the entries that this one replaces.
  mutating func store(_ entry: Entry, for channel: Channel) -> [Entry] {
    lastNumber += 1
    entry.number = lastNumber
    return Set([channel, channel.fromAnySender]).compactMap {
      entries.updateValue(entry, forKey: $0)
    }
  }

  /// Removes the entries of a type, from every sender, and returns them.
  mutating func removeAll(ofType typeID: UInt) -> [Entry] {
    entries.keys.filter { $0.typeID == typeID }.compactMap { entries.removeValue(forKey: $0) }
  }

  /// Removes and returns the entry of one sender. If it was the latest of its type, the latest of
  /// another sender takes its place.
  mutating func remove(from channel: Channel) -> Entry? {
    guard let entry = entries.removeValue(forKey: channel) else { return nil }
    if entries[channel.fromAnySender] === entry {
      entries[channel.fromAnySender] = entriesBySender(ofType: channel.typeID).last
    }
    return entry
  }

  /// Removes and returns those of the given entries that have not been replaced meanwhile.
  mutating func remove(_ stale: [Channel: Entry]) -> [Entry] {
    stale.compactMap { channel, entry in
      entries[channel] === entry ? entries.removeValue(forKey: channel) : nil
    }
  }
}
