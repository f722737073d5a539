import ShopbellEvents
import ShopbellStore

/// Lets one thread at a time run the rules, and keeps their rows and the ledger in step: a change
/// is in both, or in neither.
final class LockedStore: @unchecked Sendable {
  /// What a commit leaves to be told, once the lock is released.
  struct News {
    var entries: [TimelineEntry] = []
    var pushes: [Deliveries.Push] = []
    var hasTimeMoved: Bool = false
  }

  /// The store's time, for those who do not hold the lock.
  let clock: ManualClock

  private let rules: StoreRules
  private let ledger: (any Ledger)?
  /// The last revision that was read or written. Its lock is that of the rules too.
  private let revision = Locked<Int64>(0)

  init(_ rules: StoreRules, ledger: (any Ledger)?) {
    (self.rules, self.ledger) = (rules, ledger)
    clock = ManualClock(now: rules.now)
  }

  /// Runs `body` on the latest state, and commits or undoes all that it did.
  ///
  /// Even a failure can come with news, about what other processes have done.
  func transact<Value>(_ body: (StoreRules) throws -> Value) -> (Result<Value, any Error>, News) {
    revision.withLock { revision in
      var news = News()
      let result = Result {
        guard let ledger else { return try run(body) }
        return try run(body, in: ledger, at: &revision, &news)
      }
      if case .success = result { commit(to: &news) } else { rules.rollBack() }
      news.hasTimeMoved = clock.set(rules.now)
      return (result, news)
    }
  }

  /// Changes what belongs to this process alone, which works even while the ledger fails.
  func changeUnstored<Value>(_ body: (StoreRules) -> Value) -> Value {
    revision.withLock { _ in body(rules) }
  }

  private func run<Value>(_ body: (StoreRules) throws -> Value) throws -> Value {
    let value = try body(rules)
    try rules.attachment?.record(
      rules.outbox.entries, transactions: rules.state.history.changedKeys, of: rules)
    return value
  }

  private func run<Value>(
    _ body: (StoreRules) throws -> Value, in ledger: any Ledger, at revision: inout Int64,
    _ news: inout News
  ) throws -> Value {
    var result: Result<Value, any Error> = .failure(
      ActionError(.damagedLedger, "the ledger did not run the change"))
    let isFirst = revision == 0
    revision = try ledger.update(since: revision) { records in
      let upgrades = try LedgerFormat.upgrades(for: records)
      if !records.isEmpty {
        try load(records.replacing(with: upgrades))
        commit(to: &news)
      }
      // A refusal must not escape the ledger, or the revision that was just read would be lost.
      result = Result { try run(body) }
      if case .failure = result { return upgrades }
      let isNew = isFirst && records.isEmpty
      return upgrades.replacing(with: try rules.state.journal.changedRecords(forNewLedger: isNew))
    }
    return try result.get()
  }

  private func load(_ records: [LedgerRecord]) throws {
    try rules.state.journal.load(records)
    for customer in rules.customers.changedKeys {
      rules.deliveries.tell(customer, .catchUp(device: nil))
    }
  }

  private func commit(to news: inout News) {
    news.pushes += rules.deliveries.takePushes()
    news.entries = rules.outbox.takeEntries()
    rules.state.journal.commit()
  }
}

extension [LedgerRecord] {
  /// These records, with newer ones in place of those that have the same kind and key.
  fileprivate func replacing(with newer: [LedgerRecord]) -> [LedgerRecord] {
    guard !isEmpty, !newer.isEmpty else { return isEmpty ? newer : self }
    let name = { (record: LedgerRecord) in
      LedgerRecord(kind: record.kind, key: record.key, value: nil)
    }
    let replaced = Set(newer.map(name))
    return filter { !replaced.contains(name($0)) } + newer
  }
}
