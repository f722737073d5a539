import Synchronization

/// Remembers each observer's token so that it can be removed. The event center does the telling.
final class ObserverTokens: Sendable {
  private struct Entry {
    weak var observer: (any TransactionObserver)?
    /// Dropping it ends the observations.
    var token: CancelToken?
  }

  private let entries = Mutex<[ObjectIdentifier: Entry]>([:])

  /// Makes room for an observer, and answers false if it is there already.
  func reserve(for observer: some TransactionObserver) -> Bool {
    // Checking a weak reference holds its object for a moment, so that happens outside the lock.
    let freed = entries.withLock { $0 }.filter { $0.value.observer == nil }
    return entries.withLock { entries in
      for key in freed.keys { entries[key] = nil }
      guard entries[ObjectIdentifier(observer)] == nil else { return false }
      entries[ObjectIdentifier(observer)] = Entry(observer: observer)
      return true
    }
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
}
