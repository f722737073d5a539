/// Keeps values up to a total cost, and forgets the least recently used first.
package struct BoundedCache<Key: Hashable, Value> {
  private var entries: [Key: (value: Value, cost: Int, lastUse: Int)] = [:]
  private var uses: Int = 0
  private let capacity: Int
  package private(set) var cost: Int = 0

  package init(capacity: Int) {
    self.capacity = capacity
  }

  package mutating func value(for key: Key) -> Value? {
    uses += 1
    entries[key]?.lastUse = uses
    return entries[key]?.value
  }

  /// The newest value always stays, even if it costs more than the whole capacity.
  package mutating func insert(_ value: Value, for key: Key, cost: Int) {
    remove(key)
    while self.cost + cost > capacity,
      let oldest = entries.min(by: { $0.value.lastUse < $1.value.lastUse })
    {
      remove(oldest.key)
    }
    uses += 1
    entries[key] = (value, cost, uses)
    self.cost += cost
  }

  package mutating func remove(_ key: Key) {
    cost -= entries.removeValue(forKey: key)?.cost ?? 0
  }
}
