/// A price that stands in for a product's own for a while.
public struct StoreOffer: Sendable, Hashable, Codable {
  /// The offer's id, or an offer code's reference name. Introductory offers have none.
  public var id: String?
  /// How a customer comes by the offer.
  public var type: OfferType
  /// How the offer is paid for.
  public var mode: OfferDiscountType
  /// What each charge costs. A free trial's price is zero.
  public var price: Money
  /// What each charge buys. It is nil only on a code for a one-time product.
  public var period: BillingPeriod?
  /// The number of charges, which is above 1 only when paying as you go.
  public var periodCount: Int

  /// Makes an offer.
  public init(
    id: String? = nil, type: OfferType, mode: OfferDiscountType, price: Money = .zero,
    period: BillingPeriod? = nil, periodCount: Int = 1
  ) {
    self.id = id
    self.type = type
    self.mode = mode
    self.price = price
    self.period = period
    self.periodCount = periodCount
  }
}
