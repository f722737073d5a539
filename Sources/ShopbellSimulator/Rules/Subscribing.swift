import Foundation
import ShopbellStore

/// Starting a subscription, returning to one, and changing its plan.
extension StoreState {
  mutating func subscribe(
    _ customer: CustomerKey, to plan: CatalogProduct, offers: [StoreOffer], order: Order
  ) throws -> TransactionKey {
    let runs = offers.map { SubscriptionRecord.OfferRun($0, for: plan.id) }
    guard let key = ownSubscription(of: customer, inGroup: plan.groupId) else {
      return start(plan, for: customer, offers: runs, order: order)
    }
    if subscriptions[key].hasEnded { return resubscribe(key, to: plan, offers: runs, order: order) }
    guard !subscriptions[key].isRetrying else {
      throw PaymentError(
        .invalidPayment,
        "\(name(of: customer))'s subscription is in billing retry; fix billing before changing it"
      )
    }
    if let token = order.payment.appAccountToken { subscriptions[key].appAccountToken = token }
    if takesEffectAtOnce(plan, replacing: subscriptions[key].billing.productId) {
      return upgrade(key, to: plan, offers: runs, order: order)
    }
    chooseNextPlan(of: key, plan, offers: runs)
    return subscriptions[key].latest
  }

  /// A better level does, and so does the same level with the same period.
  private func takesEffectAtOnce(_ plan: CatalogProduct, replacing currentId: String) -> Bool {
    guard plan.id != currentId else { return false }
    guard let current = catalog[currentId] else { return true }
    let (new, old) = (plan.level ?? 1, current.level ?? 1)
    return new < old || (new == old && plan.period == current.period)
  }

  private mutating func start(
    _ plan: CatalogProduct, for customer: CustomerKey, offers: [SubscriptionRecord.OfferRun],
    order: Order
  ) -> TransactionKey {
    let key = subscriptions.append(
      SubscriptionRecord(
        owner: customer, groupId: plan.groupId ?? plan.id, sharedFrom: nil,
        first: transactions.count, latest: transactions.count,
        billing: newBilling(plan, for: customer, offers: offers), runStart: now,
        appAccountToken: order.payment.appAccountToken))
    customers[customer].subscriptions.append(key)
    let paid = chargePeriod(of: key, from: now, order: order)
    announce(
      Notice(.subscribed, .initialBuy), "subscribes to \(plan.id)\(paid.offer.phrase)",
      subscription: key, charged: paid.price)
    return subscriptions[key].latest
  }

  private mutating func resubscribe(
    _ key: SubscriptionKey, to plan: CatalogProduct, offers: [SubscriptionRecord.OfferRun],
    order: Order
  ) -> TransactionKey {
    let old = subscriptions[key].billing
    var billing = newBilling(plan, for: subscriptions[key].owner, offers: offers)
    if now.timeIntervalSince(old.periodEnd) > 60 * .day {
      subscriptions[key].runStart = now
    } else if old.productId == plan.id && old.priceRise == nil {
      // A price kept from before a rise survives a short lapse.
      billing.price = min(billing.price, old.price)
    }
    subscriptions[key].billing = billing
    subscriptions[key].appAccountToken = order.payment.appAccountToken
    let paid = chargePeriod(of: key, from: now, order: order)
    announce(
      Notice(.subscribed, .resubscribe), "subscribes again to \(plan.id)\(paid.offer.phrase)",
      subscription: key, charged: paid.price)
    return subscriptions[key].latest
  }

  private mutating func upgrade(
    _ key: SubscriptionKey, to plan: CatalogProduct, offers: [SubscriptionRecord.OfferRun],
    order: Order
  ) -> TransactionKey {
    let (owner, oldKey) = (subscriptions[key].owner, subscriptions[key].latest)
    let (old, end) = (transactions[oldKey], subscriptions[key].billing.periodEnd)
    let refund = old.price.share(
      Int(end.timeIntervalSince(now)), of: Int(end.timeIntervalSince(old.purchaseDate)))
    transactions[oldKey].upgradeRefund = refund
    tell(owner, .amended(oldKey))
    // One timeline entry has one currency, and the customer may have moved since they paid.
    let oldCurrency = storefront(code: old.storefront).currency
    let hasOwnEntry = oldCurrency != storefront(of: owner).currency
    if hasOwnEntry {
      note("is paid back for the rest of \(old.productId)", about: owner)
      setMoney(refunded: refund, currency: oldCurrency)
    }

    subscriptions[key].billing = newBilling(plan, for: owner, offers: offers)
    let paid = chargePeriod(of: key, from: now, order: order)
    let verb = plan.level == catalog[old.productId]?.level ? "crossgrades" : "upgrades"
    announce(
      Notice(offers.isEmpty ? .didChangeRenewalPref : .offerRedeemed, .upgrade),
      "\(verb) from \(old.productId) to \(plan.id)\(paid.offer.phrase)", subscription: key,
      charged: paid.price, refunded: hasOwnEntry ? .zero : refund)
    return subscriptions[key].latest
  }

  /// A downgrade, its withdrawal, or an offer on the current plan. All wait for the next renewal.
  private mutating func chooseNextPlan(
    of key: SubscriptionKey, _ plan: CatalogProduct, offers: [SubscriptionRecord.OfferRun]
  ) {
    var billing = subscriptions[key].billing
    let isCurrent = plan.id == billing.productId
    if plan.id == billing.nextProductId && offers.isEmpty && billing.autoRenews {
      return note("has already chosen \(plan.id)", about: subscriptions[key].owner)
    }
    billing.offers.removeAll { $0.productId != billing.productId && $0.productId != plan.id }
    billing.offers += offers
    billing.nextPlanPrice = isCurrent ? nil : listPrice(of: plan, for: subscriptions[key].owner)
    (billing.nextProductId, billing.autoRenews) = (plan.id, true)
    subscriptions[key].billing = billing
    let summary = isCurrent ? "stays with \(plan.id)" : "will change to \(plan.id) at renewal"
    announce(
      Notice(offers.isEmpty ? .didChangeRenewalPref : .offerRedeemed, isCurrent ? nil : .downgrade),
      summary + (offers.first?.offer).phrase, subscription: key)
  }

  private func newBilling(
    _ plan: CatalogProduct, for customer: CustomerKey, offers: [SubscriptionRecord.OfferRun]
  ) -> SubscriptionRecord.Billing {
    SubscriptionRecord.Billing(
      productId: plan.id, nextProductId: plan.id, periodEnd: now, billingDay: CivilDate(now).day,
      price: listPrice(of: plan, for: customer) ?? .zero, offers: offers)
  }
}

extension SubscriptionRecord.OfferRun {
  fileprivate init(_ offer: StoreOffer, for productId: String) {
    let periods = offer.mode == .payAsYouGo ? offer.periodCount : 1
    self.init(productId: productId, offer: offer, periodsLeft: periods)
  }
}
