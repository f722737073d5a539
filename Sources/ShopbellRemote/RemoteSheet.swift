import ShopbellStore

/// The terms that a server's payment sheet asks a customer to confirm.
public struct RemoteSheet: Sendable, Hashable, Decodable {
  /// Plays the customer at the sheet. Answering no cancels the purchase.
  public typealias Confirmation = @Sendable (RemoteSheet) async -> Bool

  /// The product, as the customer's storefront shows it.
  public let product: StoreProduct
  /// What the app asked for.
  public let payment: Payment
  /// The offer that starts today, if any.
  public let offer: StoreOffer?
  /// What is charged today.
  public let amountDue: Money
  /// What an upgrade pays back.
  public let refund: Money
  /// Whether the plan begins at the next renewal instead of today.
  public let startsAtRenewal: Bool
}
