import Foundation

/// Every subscription, whose it is, and when it next needs attention.
final class Subscriptions {
  private let rows: RowTable<Subscription>
  @exclusivity(unchecked) private var byOwner = RowIndex<Customer, SortedKeys<Subscription>>(
    blank: SortedKeys())
  @exclusivity(unchecked) private var retrying: Set<SubscriptionKey> = []
  @exclusivity(unchecked) private var schedule = Schedule<Subscription>()

  init(_ journal: Journal) {
    rows = RowTable(journal)
    rows.didChange = { [unowned self] in index($0, $1, isListed: $2 && $1.isDeleted != true) }
  }

  var nextDue: Schedule<Subscription>.Entry? { schedule.earliest() }
  /// Those that customers pay for and that have not ended, oldest first.
  var running: [SubscriptionKey] { keys(dueBy: Date(timeIntervalSince1970: .infinity)).sorted() }

  subscript(key: SubscriptionKey) -> Subscription {
    _read { yield rows[key] }
  }

  func keys(dueBy date: Date) -> Set<SubscriptionKey> { schedule.keys(dueBy: date) }

  /// Shared ones and ended ones included.
  func keys(of customer: CustomerKey) -> [SubscriptionKey] { byOwner[customer].all }

  /// The subscription that a customer pays for in a group, whether or not it has ended.
  func own(of customer: CustomerKey, inGroup groupId: String?) -> SubscriptionKey? {
    keys(of: customer).first { rows[$0].groupId == groupId && rows[$0].sharedFrom == nil }
  }

  /// Those in grace or billing retry, of one customer or with nil of all.
  func retrying(of customer: CustomerKey?) -> [SubscriptionKey] {
    customer.map { keys(of: $0).filter(retrying.contains) }
      ?? retrying.sorted { (rows[$0].owner, $0) < (rows[$1].owner, $1) }
  }

  /// The subscription whose current period a transaction is.
  func current(at key: TransactionKey, in history: PurchaseHistory) -> SubscriptionKey? {
    history[key].subscription.flatMap { rows[$0].latest == history.firstIssue(of: key) ? $0 : nil }
  }

  func add(_ subscription: Subscription) -> SubscriptionKey { rows.append(subscription) }

  func update<Value>(_ key: SubscriptionKey, _ change: (inout Subscription) throws -> Value)
    rethrows -> Value
  {
    try rows.update(key, change)
  }

  private func index(_ key: SubscriptionKey, _ subscription: Subscription, isListed: Bool) {
    byOwner[subscription.owner].set(key, isMember: isListed)
    schedule.set(key, due: isListed ? subscription.dueDate : nil)
    if isListed && subscription.isRetrying && subscription.sharedFrom == nil {
      retrying.insert(key)
    } else if !retrying.isEmpty {
      retrying.remove(key)
    }
  }
}
