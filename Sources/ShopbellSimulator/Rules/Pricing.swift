import Foundation
import ShopbellStore

/// List prices, price rises, and taking a product off sale.
extension StoreState {
  /// Sets the price for new buyers. Subscribers follow a cut, and follow a rise only if told to.
  mutating func setPrice(
    _ price: Money, of productId: String, in countryCode: String?, raisesSubscribers: Bool,
    needsConsent: Bool?
  ) throws {
    let product = try product(productId)
    guard price >= .zero, price <= Money(thousandths: 1_000_000_000_000) else {
      throw ActionError(.invalidArgument, "a price must be from 0 to 1,000,000,000")
    }
    guard product.type == .autoRenewable || !raisesSubscribers else {
      throw ActionError(.notApplicable, "\(productId) has no subscribers; set its price instead")
    }
    let place = try countryCode.map(Self.storefront(named:))?.countryCode
    store.prices[productId, default: [:]][place ?? StoreRecord.everywhere] = price
    note("\(productId) now costs \(price)\(place.map { " in \($0)" } ?? "")")

    for key in subscriptions.indices {
      let subscription = subscriptions[key]
      if subscription.billing.nextProductId == productId, subscription.sharedFrom == nil,
        let chosenAt = subscription.billing.nextPlanPrice, price < chosenAt,
        listPrice(of: product, for: subscription.owner) == price
      {
        subscriptions[key].billing.nextPlanPrice = price
        noteQuietChange(in: key, "will pay \(price) for \(productId)")
      }
      guard subscription.billing.productId == productId, subscription.sharedFrom == nil,
        !subscription.hasEnded, listPrice(of: product, for: subscription.owner) == price
      else { continue }
      if price <= subscription.billing.price {
        (subscriptions[key].billing.price, subscriptions[key].billing.priceRise) = (price, nil)
        noteQuietChange(in: key, "will pay \(price) for \(productId)")
      } else if raisesSubscribers {
        let byRule = riseNeedsConsent(subscription.billing, to: price, period: product.period)
        subscriptions[key].billing.lastPriceRise = now
        giveNotice(to: key, of: price, needsConsent: needsConsent ?? byRule)
      }
    }
  }

  /// Tells a subscriber of a price that starts at their next renewal.
  mutating func giveNotice(to key: SubscriptionKey, of price: Money, needsConsent: Bool) {
    let plan = subscriptions[key].billing.productId
    subscriptions[key].billing.priceRise = SubscriptionRecord.PriceRise(
      price: price, status: needsConsent ? .pending : .accepted)
    announce(
      Notice(.priceIncrease, needsConsent ? .pending : .accepted),
      "is \(needsConsent ? "asked to agree" : "told") that \(plan) will cost \(price)",
      subscription: key)
  }

  mutating func answerPriceRise(of key: SubscriptionKey, consents: Bool) throws {
    guard let rise = subscriptions[key].billing.priceRise, rise.status == .pending else {
      throw ActionError(.notFound, "no price rise awaits \(name(of: subscriptions[key].owner))")
    }
    guard consents else { return try cancel(key) }
    subscriptions[key].billing.priceRise?.status = .accepted
    announce(Notice(.priceIncrease, .accepted), "agrees to pay \(rise.price)", subscription: key)
  }

  mutating func setOnSale(_ isForSale: Bool, _ productId: String) throws {
    guard isOnSale(try product(productId).id) != isForSale else {
      throw ActionError(.notApplicable, "\(productId) is already \(isForSale ? "on" : "off") sale")
    }
    store.withdrawnProductIds.removeAll { $0 == productId }
    if !isForSale { store.withdrawnProductIds.append(productId) }
    note("\(productId) is \(isForSale ? "on sale again" : "withdrawn from sale")")
  }

  /// Records a change to renewal info for which the store sends no notification.
  mutating func noteQuietChange(in key: SubscriptionKey, _ summary: String) {
    note(summary, about: subscriptions[key].owner)
    tell(subscriptions[key].owner, .renewalInfo(key))
  }

  /// Consent is needed above both 50% and 5 (50 for a year), or for a second rise in a year.
  private func riseNeedsConsent(
    _ billing: SubscriptionRecord.Billing, to price: Money, period: BillingPeriod?
  ) -> Bool {
    let rise = price - billing.price
    let isSteep = rise + rise > billing.price && rise > (period == .years(1) ? "50" : "5")
    let isRepeated = billing.lastPriceRise.map { now < BillingPeriod.years(1).end(from: $0) }
    return isSteep || isRepeated == true
  }
}
