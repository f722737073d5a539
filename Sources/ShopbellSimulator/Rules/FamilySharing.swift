import Foundation
import ShopbellStore

/// Family Sharing. Each member holds copies of their own, which follow the buyer's purchases.
extension StoreState {
  mutating func startSharing(from buyer: CustomerKey, with member: CustomerKey) throws {
    guard buyer != member, !customers[buyer].family.contains(member) else {
      throw ActionError(.notApplicable, "\(name(of: member)) is in that family already")
    }
    guard customers[buyer].family.count < 5 else {
      throw ActionError(.limitReached, "\(name(of: buyer)) already shares with five others")
    }
    customers[buyer].family.append(member)
    note("shares purchases with \(name(of: member))", about: buyer)
    shareEverything(of: buyer, with: member)
  }

  mutating func stopSharing(from buyer: CustomerKey, with member: CustomerKey) throws {
    guard customers[buyer].family.contains(member) else {
      throw ActionError(.notFound, "\(name(of: buyer)) does not share with \(name(of: member))")
    }
    customers[buyer].family.removeAll { $0 == member }
    note("stops sharing with \(name(of: member))", about: buyer)
    shareEverything(of: buyer, with: member)
  }

  /// Brings members' copies into line after a transaction was refunded, restored or deleted.
  mutating func updateFamily(about key: TransactionKey) {
    for member in customers[transactions[key].owner].family {
      if let subscription = transactions[key].subscription {
        share(subscription: subscription, with: member)
      } else {
        share(transaction: key, with: member)
      }
    }
  }

  /// Gives or revokes a member's copy of a non-consumable, whichever is due.
  mutating func share(transaction key: TransactionKey, with member: CustomerKey) {
    guard transactions[key].type == .nonConsumable else { return }
    let copy = customers[member].lasting.last {
      transactions[$0].sharedFrom == key && transactions[$0].revocation == nil
    }
    if let copy, !isShared(key, with: member) {
      revokeShared(copy)
    } else if copy == nil, isShared(key, with: member) {
      let copy = enter(makeCopy(of: key, for: member))
      announce(Notice(.oneTimeCharge), gainSummary(key), transaction: copy)
    }
  }

  /// Makes a member's copy of a subscription follow it, and repeats the buyer's notification.
  mutating func share(
    subscription key: SubscriptionKey, with member: CustomerKey, following notice: Notice? = nil,
    _ summary: String = ""
  ) {
    let source = subscriptions[key]
    let copy = customers[member].subscriptions.first { subscriptions[$0].sharedFrom == key }
    if let copy, !subscriptions[copy].hasEnded {
      guard isShared(source.latest, with: member) else {
        return revokeShared(subscriptions[copy].latest)
      }
      guard let notice else { return }
      follow(source, with: copy, isRejoining: false)
      announce(notice, "shared: \(summary)", transaction: subscriptions[copy].latest)
    } else if source.givesAccess, isShared(source.latest, with: member) {
      let joined = copy ?? addCopy(of: key, for: member)
      follow(source, with: joined, isRejoining: true)
      announce(
        Notice(.subscribed, copy == nil ? .initialBuy : .resubscribe), gainSummary(source.latest),
        transaction: subscriptions[joined].latest)
    }
  }

  private mutating func shareEverything(of buyer: CustomerKey, with member: CustomerKey) {
    for key in customers[buyer].lasting { share(transaction: key, with: member) }
    for key in customers[buyer].subscriptions { share(subscription: key, with: member) }
  }

  private func isShared(_ key: TransactionKey, with member: CustomerKey) -> Bool {
    let record = transactions[key]
    return record.sharedFrom == nil && record.revocation == nil && !record.isDeleted
      && catalog[record.productId]?.isFamilyShareable == true
      && customers[record.owner].family.contains(member)
  }

  private mutating func addCopy(of key: SubscriptionKey, for member: CustomerKey) -> SubscriptionKey
  {
    let copy = subscriptions.append(
      SubscriptionRecord(
        owner: member, groupId: subscriptions[key].groupId, sharedFrom: key,
        first: transactions.count, latest: transactions.count, billing: subscriptions[key].billing,
        runStart: now))
    customers[member].subscriptions.append(copy)
    return copy
  }

  private mutating func follow(
    _ source: SubscriptionRecord, with copy: SubscriptionKey, isRejoining: Bool
  ) {
    let (member, held) = (subscriptions[copy].owner, subscriptions[copy].latest)
    subscriptions[copy].billing = source.billing
    if !isRejoining, let original = transactions[held].sharedFrom.map({ transactions[$0] }),
      original.expiresDate != transactions[held].expiresDate || original.upgradeRefund != nil
    {
      transactions[held].expiresDate = original.expiresDate
      transactions[held].upgradeRefund = original.upgradeRefund.map { _ in .zero }
      tell(member, .amended(held))
    }
    guard isRejoining || transactions[held].sharedFrom != source.latest else { return }
    var record = makeCopy(of: source.latest, for: member, keepingDate: !isRejoining)
    record.subscription = copy
    subscriptions[copy].latest = enter(record)
  }

  private func makeCopy(of key: TransactionKey, for member: CustomerKey, keepingDate: Bool = false)
    -> TransactionRecord
  {
    let original = transactions[key]
    // In grace the paid period is over, and a copy must not begin after its own end.
    let start = keepingDate ? original.purchaseDate : min(now, original.expiresDate ?? now)
    return TransactionRecord(
      owner: member, productId: original.productId, type: original.type,
      storefront: storefront(of: member).countryCode, purchaseDate: start, price: .zero,
      expiresDate: original.expiresDate, isRenewal: keepingDate && original.isRenewal,
      sharedFrom: key)
  }

  private mutating func revokeShared(_ copy: TransactionKey) {
    revoke(copy, .init(date: now, reason: .other, type: .familyRevoke, percent: 100, amount: .zero))
    announce(Notice(.revoke), "loses the shared \(transactions[copy].productId)", transaction: copy)
  }

  private func gainSummary(_ key: TransactionKey) -> String {
    "gets \(transactions[key].productId) from \(name(of: transactions[key].owner))"
  }
}
