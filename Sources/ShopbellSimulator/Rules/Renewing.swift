import Foundation
import ShopbellStore

/// Renewal and expiry.
extension StoreState {
  /// Does what a subscription's due date calls for.
  mutating func attend(to key: SubscriptionKey) {
    let billing = subscriptions[key].billing
    switch billing.phase {
    case .active:
      if let reason = reasonNotToRenew(billing) {
        expire(key, because: reason)
      } else if isOn(.failsBilling, for: subscriptions[key].owner) {
        beginRetry(key)
      } else {
        renew(key, from: billing.periodEnd)
      }
    case .grace: endGrace(key)
    case .retry: expire(key, because: .billingError)
    case .expired, .revoked: break
    }
  }

  func reasonNotToRenew(_ billing: SubscriptionRecord.Billing) -> ExpirationIntent? {
    if !billing.autoRenews { return .cancelled }
    if !isOnSale(billing.nextProductId) { return .productUnavailable }
    let isNewPriceDue = billing.nextProductId == billing.productId && billing.nextOffer == nil
    return isNewPriceDue && billing.priceRise?.status == .pending ? .noPriceConsent : nil
  }

  mutating func renew(_ key: SubscriptionKey, from start: Date, isRecovery: Bool = false) {
    let before = subscriptions[key].billing.productId
    let paid = chargePeriod(of: key, from: start, order: nil)
    let plan = paid.productId == before ? before : "\(before) as \(paid.productId)"
    announce(
      Notice(.didRenew, isRecovery ? .billingRecovery : nil),
      "\(isRecovery ? "recovers" : "renews") \(plan)\(paid.offer.phrase)", subscription: key,
      charged: paid.price)
  }

  /// Charges for one period of the next plan. Without an order, it is a renewal.
  mutating func chargePeriod(of key: SubscriptionKey, from start: Date, order: Order?)
    -> TransactionRecord
  {
    var subscription = subscriptions[key]
    var billing = subscription.billing
    // A price rise waits until the offer that is running has ended.
    if billing.nextProductId != billing.productId || billing.nextOffer == nil {
      (billing.price, billing.priceRise) = (billing.nextStandardPrice, nil)
    }
    (billing.phase, billing.productId, billing.nextPlanPrice) = (
      .active, billing.nextProductId, nil
    )

    let offer = billing.takeOfferPeriod()
    let offerLength = offer?.mode == .payAsYouGo ? offer?.period : offer?.wholeLength
    let length = offerLength ?? catalog[billing.productId]?.period ?? .months(1)
    billing.periodEnd = length.end(from: start, billingDay: billing.billingDay)
    if !length.spansMonths { billing.billingDay = CivilDate(billing.periodEnd).day }

    let record = TransactionRecord(
      owner: subscription.owner, productId: billing.productId, type: .autoRenewable,
      storefront: storefront(of: subscription.owner).countryCode, purchaseDate: start,
      price: offer?.price ?? billing.price, offer: offer,
      appAccountToken: subscription.appAccountToken, subscription: key,
      expiresDate: billing.periodEnd, isRenewal: order == nil)
    subscription.billing = billing
    subscription.latest = enter(record, order: order)
    if offer?.type == .introductory { subscription.hasUsedIntroOffer = true }
    subscriptions[key] = subscription
    return record
  }

  mutating func expire(_ key: SubscriptionKey, because reason: ExpirationIntent) {
    subscriptions[key].billing.phase = .expired(reason: reason)
    subscriptions[key].billing.autoRenews = false
    let (subtype, cause): (NotificationSubtype?, String) =
      switch reason {
      case .cancelled: (.voluntary, "it was cancelled")
      case .billingError: (.billingRetry, "billing retry ran out")
      case .noPriceConsent: (.priceIncrease, "the new price had no consent")
      case .productUnavailable:
        (.productNotForSale, "\(subscriptions[key].billing.nextProductId) is not for sale")
      default: (nil, "the store ended it")
      }
    let plan = subscriptions[key].billing.productId
    announce(Notice(.expired, subtype), "\(plan) expires: \(cause)", subscription: key)
  }

  /// The test control that ends a subscription now.
  mutating func forceExpiry(of key: SubscriptionKey, because reason: ExpirationIntent) {
    if subscriptions[key].state == .active { movePeriodEnd(of: key, to: now) }
    expire(key, because: reason)
  }

  /// The test control that ends the period now and starts the next.
  mutating func forceRenewal(of key: SubscriptionKey) throws {
    let next = subscriptions[key].billing.nextProductId
    guard isOnSale(next) else { throw ActionError(.notApplicable, "\(next) is not for sale") }
    movePeriodEnd(of: key, to: now)
    subscriptions[key].billing.autoRenews = true
    if subscriptions[key].billing.priceRise?.status == .pending {
      subscriptions[key].billing.priceRise = nil
    }
    renew(key, from: now)
  }

  mutating func movePeriodEnd(of key: SubscriptionKey, to date: Date) {
    subscriptions[key].billing.periodEnd = date
    subscriptions[key].billing.billingDay = CivilDate(date).day
    transactions[subscriptions[key].latest].expiresDate = date
    tell(subscriptions[key].owner, .amended(subscriptions[key].latest))
  }
}

extension SubscriptionRecord.Billing {
  /// Offers run one after another, and those for a plan that was left behind are lost.
  fileprivate mutating func takeOfferPeriod() -> StoreOffer? {
    offers.removeAll { [productId] in $0.productId != productId }
    guard let offer = offers.first?.offer else { return nil }
    offers[0].periodsLeft -= 1
    if offers[0].periodsLeft <= 0 { offers.removeFirst() }
    return offer
  }
}
