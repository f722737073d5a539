import ShopbellStore

/// A purchase that the customer began in the store, and that the app may go on with.
public struct PurchaseIntent: Identifiable, Equatable, Sendable {
  /// A sequence of intents.
  public typealias PurchaseIntents = StoreSequence<PurchaseIntent>

  /// What the customer wants.
  public let product: Product
  /// The win-back offer that the customer chose, if any.
  public let offer: Product.SubscriptionOffer?

  /// The product's id.
  public var id: Product.ID { product.id }

  /// Each promoted product that the customer taps.
  public static var intents: PurchaseIntents {
    StoreSequence("PurchaseIntent.intents", of: Payment.self) { payment, client in
      (try? client.products(for: [payment.productId]))?.first.map { product in
        let offer = product.subscription?.winBackOffers.first { $0.id == payment.offerId }
        return PurchaseIntent(product: product, offer: offer)
      }
    }
  }
}
