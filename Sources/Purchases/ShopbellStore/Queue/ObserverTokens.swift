import Synchronization

/// Remembers each observer's token so that it can be removed. The event center does the telling.
final class ObserverTokens: Sendable {
  private struct Entry {
    weak var observer: (any TransactionObserver)?
    let serial: Int
    /// Dropping it ends the observations.
    var token: CancelToken?
  }

  private let entries = Mutex<[ObjectIdentifier: Entry]>([:])
  private let lastSerial = Atomic(0)
  private let sweepThreshold = Atomic(8)

  /// Makes room for an observer, and answers false if it is there already.
  func reserve(for observer: some TransactionObserver) -> Bool {
    sweepIfDue()
    let key = ObjectIdentifier(observer)
    let entry = Entry(observer: observer, serial: lastSerial.add(1, ordering: .relaxed).newValue)
    let (isNew, replaced): (Bool, Entry?) = entries.withLock { entries in
      // A live object at this address is the caller's own, so this runs no `deinit`.
      guard entries[key]?.observer == nil else { return (false, nil) }
      return (true, entries.updateValue(entry, forKey: key))
    }
    return withExtendedLifetime(replaced) { isNew }
  }

  /// Keeps the token, unless the observer was removed, or already began, since it was reserved.
  func begin(for observer: some TransactionObserver, token: CancelToken) -> Bool {
    entries.withLock { entries in
      let key = ObjectIdentifier(observer)
      guard let entry = entries[key], entry.token == nil else { return false }
      entries[key]?.token = token
      return true
    }
  }

  func end(for observer: some TransactionObserver) {
    entries.withLock { $0.removeValue(forKey: ObjectIdentifier(observer)) }?.token?.cancel()
  }

  /// Forgets freed observers each time that the list has doubled, so that adding stays cheap.
  private func sweepIfDue() {
    guard entries.withLock({ $0.count }) >= sweepThreshold.load(ordering: .relaxed) else { return }
    // Checking a weak reference holds its object for a moment, so that happens outside the lock.
    let freed = entries.withLock { $0 }.filter { $0.value.observer == nil }
    let count = entries.withLock { entries in
      // Meanwhile a new observer may have taken the address of a freed one.
      for (key, entry) in freed where entries[key]?.serial == entry.serial { entries[key] = nil }
      return entries.count
    }
    sweepThreshold.store(max(8, 2 * count), ordering: .relaxed)
    withExtendedLifetime(freed) {}
  }
}
