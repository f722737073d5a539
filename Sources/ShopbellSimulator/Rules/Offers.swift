import Foundation
import ShopbellStore
import TextKit

/// Who gets which offer.
extension StoreState {
  /// The offers that an order starts, in the order that they run.
  func offers(for order: Order, _ product: CatalogProduct, to customer: CustomerKey) throws
    -> [StoreOffer]
  {
    let intro =
      isEligibleForIntroOffer(customer, inGroup: product.groupId)
      ? [product.introductoryOffer?.terms].compactMap { $0 } : []
    guard let id = order.code ?? order.payment.offerId else { return intro }

    let types: [OfferType] = order.code == nil ? [.promotional, .winBack] : [.code]
    let named = product.offers.first { $0.terms.id == id && types.contains($0.terms.type) }
    guard let named else {
      throw PaymentError(.invalidOfferId, "\(product.id) has no offer \(id.quoted)")
    }
    if let obstacle = obstacle(to: named, on: product, for: customer) {
      throw PaymentError(
        .ineligibleForOffer, "\(name(of: customer)) cannot use \(id.quoted): \(obstacle)")
    }
    return (named.terms.type == .code && named.isStackable ? intro : []) + [named.terms]
  }

  /// One per customer and group, and never for a current subscriber who changes plan.
  func isEligibleForIntroOffer(_ customer: CustomerKey, inGroup groupId: String?) -> Bool {
    guard let key = ownSubscription(of: customer, inGroup: groupId) else { return true }
    return subscriptions[key].hasEnded && !subscriptions[key].hasUsedIntroOffer
  }

  func eligibleWinBackOffers(for subscription: SubscriptionRecord) -> [StoreOffer] {
    guard subscription.hasEnded, canBeWonBack(subscription) else { return [] }
    return catalog.products.filter { $0.groupId == subscription.groupId }.flatMap(\.offers)
      .filter { $0.terms.type == .winBack && $0.isEligible }.map(\.terms)
  }

  /// A signature is good for 24 hours and for one attempt, even a failed one.
  mutating func spend(_ stamp: OfferStamp, of customer: CustomerKey) throws {
    guard abs(now.timeIntervalSince(stamp.date)) <= .day else {
      throw PaymentError(
        .invalidOfferSignature,
        "the offer was signed at \(stamp.date.iso8601Text), over 24 hours from the store's time, "
          + now.iso8601Text)
    }
    guard !customers[customer].usedNonces.contains(stamp.nonce) else {
      throw PaymentError(.invalidOfferSignature, "the offer's signature was used before")
    }
    customers[customer].usedNonces.append(stamp.nonce)
  }

  private func obstacle(
    to offer: CatalogOffer, on product: CatalogProduct, for customer: CustomerKey
  )
    -> String?
  {
    let subscription = ownSubscription(of: customer, inGroup: product.groupId).map {
      subscriptions[$0]
    }
    switch offer.terms.type {
    case .promotional:
      let hasSubscribed = customers[customer].subscriptions.contains {
        subscriptions[$0].sharedFrom == nil
      }
      return hasSubscribed ? nil : "it is for current and former subscribers"
    case .winBack:
      guard offer.isEligible else { return "the catalog marks it as not eligible" }
      return subscription.map(canBeWonBack) == true
        ? nil : "it is for paying subscribers who lapsed 1 to 24 months ago"
    default:
      let audience: CatalogOffer.Audience =
        subscription.map { $0.hasEnded ? .expired : .existing } ?? .new
      if customers[customer].redeemedCodes.contains(offer.terms.id ?? "") {
        return "it was redeemed before"
      }
      return offer.eligibility.contains(audience) || product.groupId == nil
        ? nil : "it is not for \(audience.rawValue) subscribers"
    }
  }

  private func canBeWonBack(_ subscription: SubscriptionRecord) -> Bool {
    let lapse = subscription.billing.periodEnd
    let window =
      BillingPeriod.months(1).end(from: lapse)...BillingPeriod.months(24).end(from: lapse)
    guard subscription.state == .expired, subscription.sharedFrom == nil, window.contains(now)
    else { return false }
    return customers[subscription.owner].transactions.contains { key in
      transactions[key].price > .zero
        && transactions[key].subscription.map { subscriptions[$0].first } == subscription.first
    }
  }
}

extension StoreOffer? {
  /// The words that a timeline entry adds for an offer.
  var phrase: String {
    guard let offer = self else { return "" }
    switch offer.type {
    case .introductory:
      return offer.mode == .freeTrial ? " on a free trial" : " at the introductory price"
    case .code: return " with code \((offer.id ?? "").quoted)"
    default: return " with offer \((offer.id ?? "").quoted)"
    }
  }
}
