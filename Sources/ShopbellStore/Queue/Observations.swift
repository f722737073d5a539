import ShopbellEvents
import Synchronization

/// Remembers each observer's tokens so that it can be removed. The event center does the telling.
final class Observations: Sendable {
  private struct Entry {
    weak var observer: (any TransactionObserver)?
    var tokens: [EventToken] = []
  }

  private let entries = Mutex<[ObjectIdentifier: Entry]>([:])

  deinit {
    for entry in entries.withLock({ $0.values }) { cancel(entry.tokens) }
  }

  /// Makes room for an observer, and answers false if it is there already.
  func reserve(for observer: some TransactionObserver) -> Bool {
    // Checking a weak reference holds its object for a moment, so that happens outside the lock.
    let freed = entries.withLock { $0 }.filter { $0.value.observer == nil }
    for entry in freed.values { cancel(entry.tokens) }
    return entries.withLock { entries in
      for key in freed.keys { entries[key] = nil }
      guard entries[ObjectIdentifier(observer)] == nil else { return false }
      entries[ObjectIdentifier(observer)] = Entry(observer: observer)
      return true
    }
  }

  /// Keeps the tokens, unless the observer was removed, or already began, since it was reserved.
  func begin(for observer: some TransactionObserver, tokens: [EventToken]) -> Bool {
    let isKept = entries.withLock { entries in
      guard entries[ObjectIdentifier(observer)]?.tokens.isEmpty == true else { return false }
      entries[ObjectIdentifier(observer)]?.tokens = tokens
      return true
    }
    if !isKept { cancel(tokens) }
    return isKept
  }

  func end(for observer: some TransactionObserver) {
    cancel(entries.withLock { $0.removeValue(forKey: ObjectIdentifier(observer)) }?.tokens ?? [])
  }

  private func cancel(_ tokens: [EventToken]) {
    for token in tokens { token.cancel() }
  }
}
