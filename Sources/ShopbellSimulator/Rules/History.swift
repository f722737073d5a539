import Foundation
import ShopbellStore

/// Editing the history, which only a test store can do. Ids are never used again.
extension StoreState {
  /// Deletes a purchase, or a whole subscription, so that it and its intro offer can be had again.
  mutating func delete(_ key: TransactionKey) {
    let record = transactions[key]
    let doomed = customers[record.owner].transactions.filter {
      $0 == key
        || (record.subscription != nil && transactions[$0].subscription == record.subscription)
    }
    erase(doomed, of: record.owner)
    note("has \(record.productId) deleted from their history", about: record.owner)
    updateFamily(about: key)
  }

  mutating func clearHistory() {
    for key in customers.indices {
      erase(customers[key].transactions, of: key)
      (customers[key].pending, customers[key].redeemedCodes) = ([], [])
      customers[key].extensionDates = []
    }
    note("every history is erased")
  }

  /// Sets the token of a purchase. A subscription passes it on to later renewals.
  mutating func setAppAccountToken(_ token: UUID, of key: TransactionKey) {
    let (owner, subscription) = (transactions[key].owner, transactions[key].subscription)
    let current = subscription.map { subscriptions[$0].latest } ?? key
    transactions[current].appAccountToken = token
    if let subscription { subscriptions[subscription].appAccountToken = token }
    note("has the account token of \(transactions[current].productId) changed", about: owner)
    tell(owner, .amended(current))
    tell(owner, .historyReplaced)
  }

  private mutating func erase(_ keys: [TransactionKey], of owner: CustomerKey) {
    for key in keys { transactions[key].isDeleted = true }
    var customer = customers[owner]
    for key in customer.subscriptions where transactions[subscriptions[key].first].isDeleted {
      subscriptions[key].billing.phase = .expired(reason: .other)
    }
    customer.subscriptions.removeAll { transactions[subscriptions[$0].first].isDeleted }
    customer.transactions.removeAll { transactions[$0].isDeleted }
    customer.lasting.removeAll { transactions[$0].isDeleted }
    customer.unfinished.removeAll { transactions[$0].isDeleted }
    customers[owner] = customer
    tell(owner, .historyReplaced)
  }
}
