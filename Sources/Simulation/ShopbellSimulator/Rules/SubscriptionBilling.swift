import Foundation
import ShopbellStore

/// Gives events to subscriptions, and carries out what they answer: it enters each new period in
/// the history, and tells the app, the developer's server and the family.
final class SubscriptionBilling: StateUser {
  let state: StoreState
  private let deliveries: Deliveries
  private let outbox: Outbox
  private let family: FamilySharing

  init(_ state: StoreState, deliveries: Deliveries, outbox: Outbox, family: FamilySharing) {
    (self.state, self.deliveries, self.outbox, self.family) = (state, deliveries, outbox, family)
  }

  /// Gives a subscription one event. A period that no order asked for is a renewal.
  func send(
    to key: SubscriptionKey, for order: Order? = nil,
    _ event: (inout Subscription, Subscription.Circumstances) throws -> Subscription.Change?
  ) rethrows {
    let (around, running) = (circumstances(of: key), subscriptions[key].latest)
    guard let change = try subscriptions.update(key, { try event(&$0, around) }) else { return }
    let owner = subscriptions[key].owner
    if let end = change.movedEnd {
      history.update(running) { $0.expiresDate = end }
      deliveries.tell(owner, .amended(running))
    }
    let refunded = change.replacesPeriod ? payBack(restOf: running) : .zero
    if let period = change.period {
      let record = TransactionRecord(
        owner: owner, productId: subscriptions[key].billing.productId, type: .autoRenewable,
        storefront: conditions.storefront(of: owner).countryCode, purchaseDate: period.start,
        price: period.price, offer: period.offer,
        appAccountToken: subscriptions[key].appAccountToken, subscription: key,
        expiresDate: subscriptions[key].billing.periodEnd, isRenewal: order == nil)
      deliveries.deliver(history.add(record), for: order)
    }
    guard let notice = change.notice else {
      outbox.note(change.summary, about: owner)
      return deliveries.tell(owner, .renewalInfo(key))
    }
    outbox.announce(
      notice, change.summary, transaction: subscriptions[key].latest,
      charged: change.period?.price ?? .zero, refunded: refunded)
    family.follow(key, repeating: notice, change.summary)
  }

  /// Starts a subscription, returns to one, or changes its plan.
  func subscribe(_ customer: CustomerKey, to choice: PlanChoice, for order: Order) throws
    -> TransactionKey
  {
    guard let key = subscriptions.own(of: customer, inGroup: choice.plan.groupId) else {
      let key = subscriptions.add(
        Subscription(
          owner: customer, groupId: choice.plan.groupId ?? choice.plan.id, first: history.nextKey,
          billing: BillingTerms(choice, at: time.now, calendar: time.calendar), at: time.now))
      send(to: key, for: order) { $0.begin(choice, $1) }
      return subscriptions[key].latest
    }
    guard !subscriptions[key].isRetrying else {
      let name = customers.name(of: customer)
      throw PaymentError(
        .invalidPayment,
        "\(name)'s subscription is in billing retry; fix billing before changing it")
    }
    let current = prices.catalog[subscriptions[key].billing.productId]
    send(to: key, for: order) { $0.buy(choice, from: current, $1) }
    return subscriptions[key].latest
  }

  func cancel(_ key: SubscriptionKey) throws {
    try send(to: key) { subscription, _ in try subscription.cancel() }
    if subscriptions[key].isRetrying { send(to: key) { $0.end(because: .cancelled, $1) } }
  }

  /// Tries the card of one customer again, or with nil of all, unless it still fails.
  func retryCard(of customer: CustomerKey?) {
    for key in subscriptions.retrying(of: customer)
    where !conditions.isOn(.failsBilling, for: subscriptions[key].owner) {
      send(to: key) { $0.retryCard($1) }
    }
  }

  /// The current period arrives again under a new transaction id, at no charge.
  func reissue(_ key: SubscriptionKey) {
    let subscription = subscriptions[key]
    deliveries.deliver(history.reissue(subscription.latest))
    outbox.note(
      "receives this period of \(subscription.billing.productId) under a new id",
      about: subscription.owner)
  }

  /// Marks a period as upgraded, and returns the refund if the upgrade's own entry can show it.
  private func payBack(restOf key: TransactionKey) -> Money {
    let (old, now) = (history[key], time.now)
    let end = old.expiresDate ?? now
    let refund = old.price.share(
      Int(end.timeIntervalSince(now)), of: Int(end.timeIntervalSince(old.purchaseDate)))
    history.update(key) { $0.upgradeRefund = refund }
    deliveries.tell(old.owner, .amended(key))
    // One timeline entry has one currency, and the customer may have moved since they paid.
    let paidIn = conditions.storefront(code: old.storefront).currency
    if paidIn == conditions.storefront(of: old.owner).currency { return refund }
    outbox.note("is paid back for the rest of \(old.productId)", refunded: refund, for: key)
    return .zero
  }

  private func circumstances(of key: SubscriptionKey) -> Subscription.Circumstances {
    let works = !conditions.isOn(.failsBilling, for: subscriptions[key].owner)
    let nextPlan = prices.productOnSale(subscriptions[key].billing.nextProductId)
    return Subscription.Circumstances(
      now: time.now, calendar: time.calendar,
      card: works ? .works : .fails(graceDays: graceDays(for: subscriptions[key])),
      nextPlanPeriod: nextPlan.map { $0.period ?? .months(1) }, nextTransaction: history.nextKey)
  }

  private func graceDays(for subscription: Subscription) -> Int? {
    let wasFree = history.contains(subscription.latest) && history[subscription.latest].isFreeTrial
    let isWeekly = prices.catalog[subscription.billing.productId]?.period == .weeks(1)
    return conditions.graceDays(afterFreePeriod: wasFree).map { isWeekly ? min($0, 6) : $0 }
  }
}
