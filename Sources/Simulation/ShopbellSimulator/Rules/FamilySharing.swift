import Foundation
import ShopbellStore

/// Family Sharing. Each member holds copies of their own, which follow the buyer's purchases.
final class FamilySharing: StateUser {
  private static let memberLimit: Int = 5

  let state: StoreState
  private let families: SparseTable<Customer, [CustomerKey]>
  private let deliveries: Deliveries
  private let outbox: Outbox

  init(_ state: StoreState, deliveries: Deliveries, outbox: Outbox) {
    families = SparseTable(.family, blank: [], state.journal)
    (self.state, self.deliveries, self.outbox) = (state, deliveries, outbox)
  }

  /// The customers who share this one's purchases.
  func members(of buyer: CustomerKey) -> [CustomerKey] { families[buyer] }

  func startSharing(from buyer: CustomerKey, with member: CustomerKey) throws {
    let (buyerName, memberName) = (customers.name(of: buyer), customers.name(of: member))
    guard buyer != member, !families[buyer].contains(member) else {
      throw ActionError(.notApplicable, "\(memberName) is in that family already")
    }
    guard families[buyer].count < Self.memberLimit else {
      throw ActionError(.limitReached, "\(buyerName) already shares with five others")
    }
    families[buyer].append(member)
    outbox.note("shares purchases with \(memberName)", about: buyer)
    shareEverything(of: buyer, with: member)
  }

  func stopSharing(from buyer: CustomerKey, with member: CustomerKey) throws {
    let (buyerName, memberName) = (customers.name(of: buyer), customers.name(of: member))
    guard families[buyer].contains(member) else {
      throw ActionError(.notFound, "\(buyerName) does not share with \(memberName)")
    }
    families[buyer].removeAll { $0 == member }
    outbox.note("stops sharing with \(memberName)", about: buyer)
    shareEverything(of: buyer, with: member)
  }

  /// Brings members' copies into line after a transaction was bought, refunded or deleted.
  func follow(_ key: TransactionKey) {
    for member in families[history[key].owner] {
      if let subscription = history[key].subscription {
        share(subscription, with: member)
      } else {
        share(key, with: member)
      }
    }
  }

  /// Makes members' copies of a subscription follow it, and repeats the buyer's notification.
  func follow(_ key: SubscriptionKey, repeating notice: Notice, _ summary: String) {
    for member in families[subscriptions[key].owner] {
      share(key, with: member, repeating: (notice, summary))
    }
  }

  private func shareEverything(of buyer: CustomerKey, with member: CustomerKey) {
    for key in history.nonConsumables(of: buyer) { share(key, with: member) }
    for key in subscriptions.keys(of: buyer) { share(key, with: member) }
  }

  /// Gives or revokes a member's copy of a non-consumable, whichever is due.
  private func share(_ key: TransactionKey, with member: CustomerKey) {
    guard history[key].type == .nonConsumable else { return }
    let copy = history.owned(history[key].productId, by: member).last {
      history[$0].sharedFrom == key
    }
    if let copy, !isShared(key, with: member) {
      revoke(copy)
    } else if copy == nil, isShared(key, with: member) {
      let copy = addCopy(of: key, for: member)
      outbox.announce(Notice(.oneTimeCharge), gainSummary(key), transaction: copy)
    }
  }

  private func share(
    _ key: SubscriptionKey, with member: CustomerKey,
    repeating news: (notice: Notice, summary: String)? = nil
  ) {
    let source = subscriptions[key]
    let copy = subscriptions.keys(of: member).first { subscriptions[$0].sharedFrom == key }
    if let copy, !subscriptions[copy].hasEnded {
      var held = subscriptions[copy].latest
      guard isShared(source.latest, with: member) else { return revoke(held) }
      guard let news else { return }
      amend(held)
      if history[held].sharedFrom != source.latest {
        held = addCopy(of: source.latest, for: member, in: copy, keepingDate: true)
      }
      subscriptions.update(copy) { $0.follow(source, latest: held) }
      outbox.announce(news.notice, "shared: \(news.summary)", transaction: held)
    } else if source.givesAccess, isShared(source.latest, with: member) {
      let joined =
        copy
        ?? subscriptions.add(
          Subscription(
            owner: member, groupId: source.groupId, sharedFrom: key, first: history.nextKey,
            billing: source.billing, at: time.now))
      let held = addCopy(of: source.latest, for: member, in: joined)
      subscriptions.update(joined) { $0.follow(source, latest: held) }
      outbox.announce(
        Notice(.subscribed, copy == nil ? .initialBuy : .resubscribe), gainSummary(source.latest),
        transaction: held)
    }
  }

  private func isShared(_ key: TransactionKey, with member: CustomerKey) -> Bool {
    let record = history[key]
    return record.sharedFrom == nil && record.revocation == nil && !record.isDeleted
      && prices.catalog[record.productId]?.isFamilyShareable == true
      && families[record.owner].contains(member)
  }

  /// Passes on a moved end, or an upgrade, of the period that a copy was made from.
  private func amend(_ copy: TransactionKey) {
    guard let original = history[copy].sharedFrom.map({ history[$0] }),
      original.expiresDate != history[copy].expiresDate || original.upgradeRefund != nil
    else { return }
    history.update(copy) {
      ($0.expiresDate, $0.upgradeRefund) = (
        original.expiresDate, original.upgradeRefund.map { _ in .zero }
      )
    }
    deliveries.tell(history[copy].owner, .amended(copy))
  }

  private func addCopy(
    of key: TransactionKey, for member: CustomerKey, in subscription: SubscriptionKey? = nil,
    keepingDate: Bool = false
  ) -> TransactionKey {
    let (original, now) = (history[key], time.now)
    // In grace the paid period is over, and a copy must not begin after its own end.
    let start = keepingDate ? original.purchaseDate : min(now, original.expiresDate ?? now)
    let copy = history.add(
      TransactionRecord(
        owner: member, productId: original.productId, type: original.type,
        storefront: conditions.storefront(of: member).countryCode, purchaseDate: start,
        price: .zero, subscription: subscription, expiresDate: original.expiresDate,
        isRenewal: keepingDate && original.isRenewal, sharedFrom: key))
    deliveries.deliver(copy)
    return copy
  }

  private func revoke(_ copy: TransactionKey) {
    let now = time.now
    history.update(copy) {
      $0.revoke(.init(date: now, reason: .other, type: .familyRevoke, percent: 100, amount: .zero))
    }
    if let key = subscriptions.current(at: copy, in: history) {
      subscriptions.update(key) { $0.revoke(at: now) }
    }
    deliveries.tell(history[copy].owner, .revoked(copy))
    outbox.announce(
      Notice(.revoke), "loses the shared \(history[copy].productId)", transaction: copy)
  }

  private func gainSummary(_ key: TransactionKey) -> String {
    "gets \(history[key].productId) from \(customers.name(of: history[key].owner))"
  }
}
