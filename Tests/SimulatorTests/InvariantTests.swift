import Foundation
import ShopbellSQLite
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct InvariantTests {
  private func actions(seed: UInt64, count: Int = 120) -> [StoreAction] {
    var random = RandomActions(seed: seed)
    return (0..<count).map { _ in random.next() }
  }

  /// Answers whether the store allowed the action.
  @discardableResult
  private func attempt(_ action: StoreAction, in shop: Shop) throws -> Bool {
    do { try shop.store.perform(action) } catch is ActionError { return false }
    return true
  }

  private func facts(_ shop: Shop) throws -> [[AnyHashable]] {
    try RandomActions.customers.map(shop.store.account).map {
      [
        $0.transactions, $0.subscriptions, $0.unfinishedIds, $0.awaitingApproval, $0.access,
        $0.family,
      ]
    }
  }

  @Test(arguments: 1...60 as ClosedRange<UInt64>) func rulesHoldAfterEveryAction(seed: UInt64)
    throws
  {
    let shop = try Shop()
    var before = try facts(shop)
    for action in actions(seed: seed) {
      let entries = shop.timeline.items.count
      let isAllowed = try attempt(action, in: shop)
      let after = try facts(shop)
      if !isAllowed {
        try #require(after == before && shop.timeline.items.count == entries, "\(action)")
      }
      before = after
      for account in try RandomActions.customers.map(shop.store.account) {
        try checkPeriods(of: account, now: shop.store.now, after: action)
        let paid = shop.timeline.items.filter { $0.customer == account.name }
        try #require(account.refunded <= account.charged, "\(action)")
        try #require(paid.map { $0.charged - $0.refunded }.reduce(.zero, +) >= .zero, "\(action)")
      }
    }
  }

  /// No two paid periods of a group overlap, so at most one own plan is active in it.
  private func checkPeriods(of account: CustomerAccount, now: Date, after action: StoreAction)
    throws
  {
    let own = account.transactions.filter {
      $0.expiresDate != nil && $0.inAppOwnershipType == .purchased
    }
    for periods in Dictionary(grouping: own, by: \.subscriptionGroupIdentifier).values {
      for (earlier, later) in zip(periods, periods.dropFirst()) {
        try #require(earlier.purchaseDate <= later.purchaseDate, "\(action)")
        let end = min(earlier.expiresDate!, earlier.revocationDate ?? .distantFuture)
        try #require(earlier.isUpgraded || end <= later.purchaseDate, "\(action)")
      }
      let running = periods.filter {
        $0.expiresDate! > now && $0.revocationDate == nil && !$0.isUpgraded
      }
      try #require(running.count <= 1, "\(action)")
      try #require(running.allSatisfy { account.access.contains($0.productId) }, "\(action)")
    }
  }

  @Test(arguments: 1...25 as ClosedRange<UInt64>) func oneLongAdvanceEqualsManyShort(seed: UInt64)
    throws
  {
    let (long, short) = (try Shop(), try Shop())
    for action in actions(seed: seed, count: 60) {
      try attempt(action, in: long)
      try attempt(action, in: short)
    }
    try long.store.perform(.advance(by: .months(14)), .advance(by: .days(90)))
    try short.store.perform(Array(repeating: .advance(by: .months(1)), count: 14))
    try short.store.perform(Array(repeating: .advance(by: .hours(18)), count: 120))
    #expect(long.timeline.items == short.timeline.items)
    #expect(try facts(long) == facts(short))
  }

  @Test(arguments: 1...25 as ClosedRange<UInt64>) func aReplayFromTextGivesTheSameTimeline(
    seed: UInt64
  ) throws {
    let first = try Shop()
    let allowed = try actions(seed: seed).filter { try attempt($0, in: first) }
    let replay = try Shop(allowed.map(\.description).joined(separator: "\n"))
    #expect(replay.timeline.items == first.timeline.items)
    #expect(first.timeline.items.count > 20)
  }

  @Test(arguments: 1...8 as ClosedRange<UInt64>) func aReopenedStoreEqualsOneNeverClosed(
    seed: UInt64
  ) throws {
    let (folder, steady) = (try TemporaryFolder(), try Shop())
    let reopen = { try Shop(ledger: SQLiteLedger(folder: folder.url)) }
    // The other stands for a second process, which must catch up before each of its turns.
    var (shop, other) = (try reopen(), try reopen())
    var timeline: [TimelineEntry] = []
    for (step, action) in actions(seed: seed).enumerated() {
      if step.isMultiple(of: 7) { shop = try reopen() }
      if step.isMultiple(of: 3) { swap(&shop, &other) }
      #expect(try attempt(action, in: shop) == attempt(action, in: steady), "\(action)")
      timeline += shop.timeline.take()
    }
    #expect(timeline == steady.timeline.items)
    #expect(try facts(reopen()) == facts(steady))
  }

  @Test func aFailedWriteChangesNothing() throws {
    struct FullDisk: Ledger {
      let inner: SQLiteLedger
      let isFull = Log<Bool>()

      func update(since revision: Int64, _ change: ([LedgerRecord]) throws -> [LedgerRecord]) throws
        -> Int64
      {
        try inner.update(since: revision) { news in
          let records = try change(news)
          if !isFull.take().isEmpty { throw POSIXError(.ENOSPC) }
          return records
        }
      }
    }
    let folder = try TemporaryFolder()
    let ledger = FullDisk(inner: try SQLiteLedger(folder: folder.url))
    let shop = try Shop("buy a pro.monthly", ledger: ledger)
    ledger.isFull.append(true)
    #expect(throws: POSIXError.self) { try shop.run("advance 3 months") }
    #expect(shop.store.now == date("2027-01-01") && shop.timeline.items.count == 1)
    #expect(try shop.run("advance 3 months").count == 3)
  }
}
