import Foundation
import ShopbellSimulator
import ShopbellStore

/// One step of a history.
enum TriggerStep {
  case perform(StoreAction)
  /// Lets time pass until the customer's subscription next falls due.
  case waitOnce
  /// Lets time pass until the wanted notification comes.
  case wait
}

/// Who and what a history is about, and the steps that many histories share.
struct TriggerCast {
  let customer: String
  let relative: String
  let token: UUID?
  let product: CatalogProduct
  /// What the customer would pay now.
  let price: Money
  /// The other plans in the product's group.
  let otherPlans: [CatalogProduct]

  var buy: TriggerStep { buy(product) }
  var cancel: TriggerStep { .perform(.cancel(customer, product.id)) }
  var failBilling: TriggerStep { .perform(.failBilling(customer)) }
  var refund: TriggerStep { .perform(.refund(customer, product.id)) }
  var requestRefund: TriggerStep { .perform(.requestRefund(customer, product.id)) }
  var extendAll: TriggerStep { .perform(.extendAll(product.id, days: 7)) }
  var allowGrace: TriggerStep { .perform(.grace(days: 16)) }

  /// Whether a notification is about this product's group, and not another of the customer's.
  func isSubject(of issued: IssuedNotification) -> Bool {
    guard let signed = issued.signed.unverifiedPayload.data?.signedTransactionInfo else {
      return true
    }
    return ([product] + otherPlans).contains { $0.id == signed.unverifiedPayload.productId }
  }

  func buy(_ product: CatalogProduct, offer: String? = nil) -> TriggerStep {
    .perform(.buy(customer, product.id, token: token, offer: offer))
  }

  func raisePrice(needsConsent: Bool) -> TriggerStep {
    .perform(.raisePrice(product.id, to: price + "1", needsConsent: needsConsent))
  }

  /// A history for each other plan: the customer subscribes, and then takes that one.
  var planChanges: [[TriggerStep]] { otherPlans.map { [buy, buy($0)] } }

  /// A history for each offer that a subscriber could take on one of these plans.
  func redemptions(on plans: [CatalogProduct]) -> [[TriggerStep]] {
    plans.flatMap { plan in
      plan.offers.compactMap { offer in
        guard let id = offer.terms.id else { return nil }
        return offer.terms.type == .code
          ? [buy, .perform(.redeem(customer, code: id, product: plan.id))]
          : [buy, buy(plan, offer: id)]
      }
    }
  }
}
