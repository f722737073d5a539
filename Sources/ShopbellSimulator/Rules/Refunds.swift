import Foundation
import ShopbellStore

/// Refunds: asked for, granted, declined and reversed.
extension StoreState {
  mutating func requestRefund(of key: TransactionKey, reason: ConsumptionRequestReason) throws {
    let record = transactions[key]
    guard record.revocation == nil, !record.isRefundRequested else {
      throw PaymentError(.duplicateRequest, "a refund of \(record.productId) was already asked for")
    }
    transactions[key].isRefundRequested = true
    announce(
      Notice(.consumptionRequest), "asks for a refund of \(record.productId)", transaction: key,
      requestReason: reason)
    if let subscription = subscription(endingWith: key),
      subscriptions[subscription].billing.autoRenews
    {
      turnAutoRenewOff(subscription)
    }
  }

  mutating func declineRefund(of key: TransactionKey) throws {
    let id = transactions[key].productId
    guard transactions[key].isRefundRequested else {
      throw ActionError(.notFound, "nobody has asked for a refund of \(id)")
    }
    transactions[key].isRefundRequested = false
    announce(Notice(.refundDeclined), "is refused a refund of \(id)", transaction: key)
  }

  /// Refunding the current period revokes the subscription. A past period leaves it running.
  mutating func refund(_ key: TransactionKey, percent: Int, reason: RevocationReason) throws {
    let record = transactions[key]
    guard (1...100).contains(percent) else {
      throw ActionError(.invalidArgument, "a refund is 1 to 100 percent, not \(percent)")
    }
    guard record.revocation == nil else {
      throw ActionError(.notApplicable, "that purchase of \(record.productId) is already refunded")
    }
    let amount = (record.price - record.refunded).share(percent, of: 100)
    let type: RevocationType = percent == 100 ? .refundFull : .refundProrated
    revoke(key, .init(date: now, reason: reason, type: type, percent: percent, amount: amount))
    announce(
      Notice(.refund), "is refunded for \(record.productId)", transaction: key, refunded: amount)
    updateFamily(about: key)
  }

  /// The dates stay as they were, so a period that ran out meanwhile gives nothing back.
  mutating func reverseRefund(of key: TransactionKey) throws {
    let record = transactions[key]
    guard let revocation = record.revocation else {
      throw ActionError(.notFound, "that purchase of \(record.productId) is not refunded")
    }
    guard !wasReplaced(key) else {
      throw ActionError(
        .notApplicable, "\(name(of: record.owner)) has paid for the same thing again since")
    }
    transactions[key].revocation = nil
    tell(record.owner, .amended(key))
    if let subscription = subscription(endingWith: key), let end = record.expiresDate,
      case .revoked(let wasRenewing) = subscriptions[subscription].billing.phase
    {
      subscriptions[subscription].billing.phase = end > now ? .active : .expired(reason: .cancelled)
      subscriptions[subscription].billing.autoRenews = wasRenewing && end > now
      subscriptions[subscription].billing.periodEnd = end
    }
    let isOver = record.expiresDate.map { $0 <= now } == true
    announce(
      Notice(.refundReversed),
      "has the refund of \(record.productId) reversed\(isOver ? "; that period is over" : "")",
      transaction: key,
      charged: revocation.amount)
    updateFamily(about: key)
  }

  mutating func revoke(_ key: TransactionKey, _ revocation: TransactionRecord.Revocation) {
    transactions[key].revocation = revocation
    transactions[key].wasEverRevoked = true
    transactions[key].isRefundRequested = false
    tell(transactions[key].owner, .revoked(key))
    guard let subscription = subscription(endingWith: key) else { return }
    var billing = subscriptions[subscription].billing
    billing.phase = .revoked(wasRenewing: billing.autoRenews)
    (billing.autoRenews, billing.periodEnd) = (false, min(billing.periodEnd, now))
    subscriptions[subscription].billing = billing
  }

  private func subscription(endingWith key: TransactionKey) -> SubscriptionKey? {
    transactions[key].subscription.flatMap { subscriptions[$0].latest == key ? $0 : nil }
  }

  /// Whether a later purchase covers what this refunded one did.
  private func wasReplaced(_ key: TransactionKey) -> Bool {
    let record = transactions[key]
    let others = customers[record.owner].transactions.lazy.filter { $0 != key }
    if record.type == .nonConsumable {
      return others.map { transactions[$0] }.contains {
        $0.productId == record.productId && $0.revocation == nil && $0.sharedFrom == nil
      }
    }
    guard let end = record.expiresDate, record.upgradeRefund == nil else { return false }
    return others.contains {
      $0 > key && transactions[$0].subscription == record.subscription
        && transactions[$0].purchaseDate < end
    }
  }
}
