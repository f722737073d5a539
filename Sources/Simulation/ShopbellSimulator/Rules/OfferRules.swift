import Foundation
import ShopbellStore
import TextKit

/// Who gets which offer.
final class OfferRules: StateUser {
  let state: StoreState
  private let redeemedCodes: SparseTable<Customer, [String]>
  private let usedNonces: SparseTable<Customer, [UUID]>

  init(_ state: StoreState) {
    redeemedCodes = SparseTable(.redeemedCodes, blank: [], state.journal)
    usedNonces = SparseTable(.usedNonces, blank: [], state.journal)
    self.state = state
  }

  /// The offers that an order starts, in the order that they run.
  func offers(for order: Order, _ product: CatalogProduct, to customer: CustomerKey) throws
    -> [StoreOffer]
  {
    let intro =
      order.payment.allowsIntroOffer ?? isEligibleForIntroOffer(customer, inGroup: product.groupId)
      ? [product.introductoryOffer?.terms].compactMap { $0 } : []
    guard let id = order.code ?? order.payment.offerId else { return intro }

    let types: [OfferType] = order.code == nil ? [.promotional, .winBack] : [.code]
    let named = product.offers.first { $0.terms.id == id && types.contains($0.terms.type) }
    guard let named else {
      throw PaymentError(.invalidOfferId, "\(product.id) has no offer \(id.quoted)")
    }
    if let obstacle = obstacle(to: named, on: product, for: customer) {
      throw PaymentError(
        .ineligibleForOffer, "\(customers.name(of: customer)) cannot use \(id.quoted): \(obstacle)")
    }
    return (named.terms.type == .code && named.isStackable ? intro : []) + [named.terms]
  }

  /// One per customer and group, and never for a current subscriber who changes plan.
  func isEligibleForIntroOffer(_ customer: CustomerKey, inGroup groupId: String?) -> Bool {
    guard let key = subscriptions.own(of: customer, inGroup: groupId) else { return true }
    return subscriptions[key].hasEnded && !subscriptions[key].hasUsedIntroOffer
  }

  /// Those on plans that are for sale, the best first. Apple does not publish its ranking, so here
  /// the best is the one that saves the most.
  func winBackOfferIds(for key: SubscriptionKey) -> [String] {
    let (groupId, owner) = (subscriptions[key].groupId, subscriptions[key].owner)
    let plans = prices.catalog.products.filter { $0.groupId == groupId }
    let offers = plans.compactMap { prices.productOnSale($0.id) }.flatMap { plan in
      let price = prices.price(of: plan, for: owner) ?? .zero
      return plan.offers.filter { $0.terms.type == .winBack && $0.isEligible }
        .map { (id: $0.terms.id, saving: $0.terms.saving(on: price, per: plan.period)) }
    }
    guard !offers.isEmpty, canBeWonBack(key) else { return [] }
    return offers.sorted { $0.saving > $1.saving }.compactMap(\.id)
  }

  /// The order for an offer code, in any case. Several products may have the same code.
  func order(forCode code: String, productId: String?, device: Int) throws -> Order {
    let candidates = try productId.map { [try prices.product($0)] } ?? prices.catalog.products
    let matches = candidates.flatMap { product in
      product.offers.filter { $0.terms.type == .code }.compactMap(\.terms.id)
        .filter { $0.lowercased() == code.lowercased() }.map { (product: product.id, code: $0) }
    }
    guard let match = matches.first else {
      throw PaymentError(.invalidOfferId, "there is no offer code \(code.quoted)")
    }
    guard matches.allSatisfy({ $0.product == match.product }) else {
      let ids = matches.map(\.product).joined(separator: ", ")
      throw ActionError(
        .invalidArgument, "\(code.quoted) fits several products; name one of \(ids)")
    }
    return Order(payment: Payment(productId: match.product), device: device, code: match.code)
  }

  func recordUse(ofCode code: String, by customer: CustomerKey) {
    redeemedCodes[customer].append(code)
  }

  func forgetRedeemedCodes() { redeemedCodes.removeAll() }

  /// A signature is good for 24 hours and for one attempt, even a failed one.
  func spend(_ stamp: OfferStamp, of customer: CustomerKey) throws {
    guard abs(time.now.timeIntervalSince(stamp.date)) <= .day else {
      throw PaymentError(
        .invalidOfferSignature,
        "the offer was signed at \(stamp.date.iso8601Text), over 24 hours from the store's time, "
          + time.now.iso8601Text)
    }
    guard !usedNonces[customer].contains(stamp.nonce) else {
      throw PaymentError(.invalidOfferSignature, "the offer's signature was used before")
    }
    usedNonces[customer].append(stamp.nonce)
  }

  private func obstacle(to offer: CatalogOffer, on plan: CatalogProduct, for customer: CustomerKey)
    -> String?
  {
    let own = subscriptions.own(of: customer, inGroup: plan.groupId)
    switch offer.terms.type {
    case .promotional:
      return subscriptions.keys(of: customer).contains { subscriptions[$0].sharedFrom == nil }
        ? nil : "it is for current and former subscribers"
    case .winBack:
      guard offer.isEligible else { return "the catalog marks it as not eligible" }
      return own.map(canBeWonBack) == true
        ? nil : "it is for paying subscribers who lapsed 1 to 24 months ago"
    default:
      if redeemedCodes[customer].contains(offer.terms.id ?? "") { return "it was redeemed before" }
      let audience: CatalogOffer.Audience =
        own.map { subscriptions[$0].hasEnded ? .expired : .existing } ?? .new
      return offer.eligibility.contains(audience) || plan.groupId == nil
        ? nil : "it is not for \(audience.rawValue) subscribers"
    }
  }

  private func canBeWonBack(_ key: SubscriptionKey) -> Bool {
    let (subscription, calendar) = (subscriptions[key], time.calendar)
    let lapse = subscription.billing.periodEnd
    return subscription.state == .expired && subscription.sharedFrom == nil
      && time.now >= calendar.date(.months(1), after: lapse)
      && time.now <= calendar.date(.months(24), after: lapse)
      && history.transactions(of: subscription.owner).contains {
        history[$0].price > .zero && history[$0].subscription == key
      }
  }
}

extension StoreOffer {
  /// What the whole offer saves against a standard price, in thousandths.
  fileprivate func saving(on standard: Money, per planPeriod: BillingPeriod?) -> Double {
    guard let length = wholeLength, let planPeriod else { return 0 }
    let charges = mode == .payAsYouGo ? periodCount : 1
    return Double(standard.thousandths) * length.averageLength / planPeriod.averageLength
      - Double(price.thousandths) * Double(charges)
  }
}

extension BillingPeriod {
  var averageLength: TimeInterval {
    let days: Double =
      switch unit {
      case .day: 1
      case .week: 7
      case .month: 365.25 / 12
      case .year: 365.25
      }
    return Double(count) * days * .day
  }
}
