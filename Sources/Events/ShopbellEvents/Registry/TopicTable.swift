/// The live topics, so that equal values give one object.
///
/// Hashing and comparing are users' code, so both happen outside the lock.
final class TopicTable: Sendable {
  private struct Slot {
    let identity: ObjectIdentifier
    let reference: WeakObject
  }

  private let slotsByHash = Locked<[Int: [Slot]]>([:])

  func topic(for value: some Hashable & Sendable) -> EventTopic {
    let key = AnyHashable(value)
    let hash = key.hashValue
    while true {
      let seen = slotsByHash.withLock { $0[hash] ?? [] }
      for slot in seen {
        if let topic = slot.reference.object as? EventTopic, AnyHashable(topic.value) == key {
          return topic
        }
      }
      let topic = EventTopic(new: value, hash: hash)
      if insert(topic, hash: hash, ifStill: seen) { return topic }
    }
  }

  func remove(_ topic: ObjectIdentifier, hash: Int) {
    slotsByHash.withLock { slots in
      slots[hash]?.removeAll { $0.identity == topic }
      if slots[hash]?.isEmpty == true { slots[hash] = nil }
    }
  }

  /// Fails if another thread has changed the slots meanwhile, since it may have added this value.
  private func insert(_ topic: EventTopic, hash: Int, ifStill seen: [Slot]) -> Bool {
    let slot = Slot(identity: ObjectIdentifier(topic), reference: WeakObject(topic))
    return slotsByHash.withLock { slots in
      let current = slots[hash] ?? []
      guard current.elementsEqual(seen, by: { $0.reference === $1.reference }) else { return false }
      slots[hash] = current + [slot]
      return true
    }
  }
}
