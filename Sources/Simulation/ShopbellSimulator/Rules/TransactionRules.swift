import Foundation
import ShopbellStore

/// What can happen to a transaction after the sale: refunds, a new token, and being deleted.
struct TransactionRules: StateUser {
  let state: StoreState
  let deliveries: Deliveries
  let outbox: Outbox
  let family: FamilySharing
  let billing: SubscriptionBilling

  func perform(_ action: TransactionAction, on key: TransactionKey) throws {
    let (record, first) = (history[key], history.firstIssue(of: key))
    switch action {
    case .requestRefund(let reason): try requestRefund(of: first, reason: reason)
    case .refund(let percent, let reason): try refund(first, percent: percent, reason: reason)
    case .reverseRefund: try reverseRefund(of: first)
    case .setToken(let token): setToken(token, of: first)
    case .declineRefund:
      guard record.isRefundRequested else {
        throw ActionError(.notFound, "nobody has asked for a refund of \(record.productId)")
      }
      history.update(key) { $0.isRefundRequested = false }
      outbox.announce(
        Notice(.refundDeclined), "is refused a refund of \(record.productId)", transaction: key)
    case .redeliver:
      outbox.note("receives \(record.productId) again", about: record.owner)
      deliveries.tell(record.owner, .newTransaction(key, exceptDevice: nil))
    case .delete:
      // A whole subscription goes, so that it and its introductory offer can be had again.
      erase(of: record.owner) {
        $0 == key || (record.subscription != nil && history[$0].subscription == record.subscription)
      }
      outbox.note("has \(record.productId) deleted from their history", about: record.owner)
      family.follow(first)
    }
  }

  func eraseAll() {
    for owner in history.owners.sorted() { erase(of: owner) { _ in true } }
  }

  private func requestRefund(of key: TransactionKey, reason: ConsumptionRequestReason) throws {
    let id = history[key].productId
    guard history[key].revocation == nil, !history[key].isRefundRequested else {
      throw PaymentError(.duplicateRequest, "a refund of \(id) was already asked for")
    }
    history.update(key) { $0.isRefundRequested = true }
    outbox.announce(
      Notice(.consumptionRequest), "asks for a refund of \(id)", transaction: key,
      requestReason: reason)
    if let running = subscriptions.current(at: key, in: history),
      subscriptions[running].billing.autoRenews
    {
      try billing.cancel(running)
    }
  }

  /// Refunding the current period revokes the subscription. A past period leaves it running.
  private func refund(_ key: TransactionKey, percent: Int, reason: RevocationReason) throws {
    let (record, now) = (history[key], time.now)
    guard (1...100).contains(percent) else {
      throw ActionError(.invalidArgument, "a refund is 1 to 100 percent, not \(percent)")
    }
    guard record.revocation == nil else {
      throw ActionError(.notApplicable, "that purchase of \(record.productId) is already refunded")
    }
    let amount = (record.price - record.refunded).share(percent, of: 100)
    let type: RevocationType = percent == 100 ? .refundFull : .refundProrated
    history.update(key) {
      $0.revoke(.init(date: now, reason: reason, type: type, percent: percent, amount: amount))
    }
    if let running = subscriptions.current(at: key, in: history) {
      subscriptions.update(running) { $0.revoke(at: now) }
    }
    deliveries.tell(record.owner, .revoked(key))
    outbox.announce(
      Notice(.refund), "is refunded for \(record.productId)", transaction: key, refunded: amount)
    family.follow(key)
  }

  private func reverseRefund(of key: TransactionKey) throws {
    let (record, now) = (history[key], time.now)
    guard let revocation = record.revocation else {
      throw ActionError(.notFound, "that purchase of \(record.productId) is not refunded")
    }
    guard !wasReplaced(key) else {
      let name = customers.name(of: record.owner)
      throw ActionError(.notApplicable, "\(name) has paid for the same thing again since")
    }
    history.update(key) { $0.revocation = nil }
    if let running = subscriptions.current(at: key, in: history), let end = record.expiresDate {
      subscriptions.update(running) { $0.reinstate(until: end, at: now) }
    }
    deliveries.tell(record.owner, .amended(key))
    let remark = record.expiresDate.map { $0 <= now } == true ? "; that period is over" : ""
    outbox.announce(
      Notice(.refundReversed), "has the refund of \(record.productId) reversed\(remark)",
      transaction: key, charged: revocation.amount)
    family.follow(key)
  }

  /// Whether a later purchase covers what this refunded one did.
  private func wasReplaced(_ key: TransactionKey) -> Bool {
    let record = history[key]
    if record.type == .nonConsumable {
      let owned = history.owned(record.productId, by: record.owner)
      return owned.contains { history[$0].sharedFrom == nil }
    }
    guard let end = record.expiresDate, record.upgradeRefund == nil else { return false }
    return history.charges(of: record.owner).contains {
      $0 > key && history[$0].subscription == record.subscription && history[$0].purchaseDate < end
    }
  }

  /// A subscription takes the token for its current period, and passes it on to later ones.
  private func setToken(_ token: UUID, of key: TransactionKey) {
    let (owner, subscription) = (history[key].owner, history[key].subscription)
    let current = subscription.map { subscriptions[$0].latest } ?? key
    history.update(current) { $0.appAccountToken = token }
    if let subscription { subscriptions.update(subscription) { $0.appAccountToken = token } }
    outbox.note("has the account token of \(history[current].productId) changed", about: owner)
    deliveries.tell(owner, .amended(current))
    deliveries.tell(owner, .historyReplaced)
  }

  private func erase(of owner: CustomerKey, where isErased: (TransactionKey) -> Bool) {
    for key in history.transactions(of: owner).reversed() where isErased(key) {
      history.delete(key)
      deliveries.finish(key)
    }
    for key in subscriptions.keys(of: owner) where history[subscriptions[key].first].isDeleted {
      subscriptions.update(key) { $0.delete() }
    }
    deliveries.tell(owner, .historyReplaced)
  }
}
