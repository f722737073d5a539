import Foundation
import ShopbellStore
import TextKit

/// Purchases that no app's queue began: a scenario's `buy`, and offer codes.
extension StoreState {
  /// Buys at an earlier date if one is given, and then runs what has fallen due since.
  mutating func buy(_ order: Order, for customer: CustomerKey, on date: Date?, renews: Bool) throws
  {
    let (product, today) = (try product(order.payment.productId), now)
    if let date = date?.wholeSecond, date != today {
      try checkBackdating(to: date, product, for: customer)
      store.now = date
    }
    defer { store.now = today }
    _ = storefrontAtCheckout(of: customer)
    guard case .purchased(let key) = try place(order, for: customer) else { return }
    if !renews, let subscription = transactions[key].subscription,
      subscriptions[subscription].billing.autoRenews
    {
      turnAutoRenewOff(subscription)
    }
    if now < today { runDue(until: today) }
  }

  mutating func redeem(_ code: String, productId: String?, for customer: CustomerKey, device: Int)
    throws
  {
    let candidates = try productId.map { [try product($0)] } ?? catalog.products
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
    let order = Order(payment: Payment(productId: match.product), device: device, code: match.code)
    _ = try place(order, for: customer)
  }

  private func checkBackdating(to date: Date, _ product: CatalogProduct, for customer: CustomerKey)
    throws
  {
    guard date < now, date >= max(now - 3_653 * .day, Self.clockRange.lowerBound) else {
      throw ActionError(.invalidArgument, "a purchase date must lie in the ten years before now")
    }
    guard let key = ownSubscription(of: customer, inGroup: product.groupId) else { return }
    guard subscriptions[key].hasEnded, subscriptions[key].billing.periodEnd <= date else {
      throw ActionError(.notApplicable, "\(name(of: customer)) has subscribed since that date")
    }
  }
}
