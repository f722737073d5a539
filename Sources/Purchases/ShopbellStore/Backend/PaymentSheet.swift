/// What a simulated store asks a customer to confirm before it takes their money.
public struct PaymentSheet: Sendable, Hashable, Codable {
  /// The product, as the customer's storefront shows it.
  public let product: StoreProduct
  /// What the app asked for.
  public let payment: Payment
  /// The offer that starts today, if any.
  public let offer: StoreOffer?
  /// What is charged today. It is zero for a trial, and for a change that waits for renewal.
  public let amountDue: Money
  /// What an upgrade pays back for the unused part of the current period.
  public let refund: Money
  /// Whether the plan begins at the next renewal instead of today.
  public let startsAtRenewal: Bool

  package init(
    product: StoreProduct, payment: Payment, offer: StoreOffer?, amountDue: Money, refund: Money,
    startsAtRenewal: Bool
  ) {
    self.product = product
    self.payment = payment
    self.offer = offer
    self.amountDue = amountDue
    self.refund = refund
    self.startsAtRenewal = startsAtRenewal
  }
}
