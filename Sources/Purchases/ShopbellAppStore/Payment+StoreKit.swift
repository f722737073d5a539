import ShopbellStore

#if os(Linux)
  internal import ShopbellStoreKit
#else
  internal import StoreKit
#endif

extension Payment {
  /// The same request in StoreKit's terms.
  func options(for product: Product) throws(PaymentError) -> Set<Product.PurchaseOption> {
    var options = Set(try offerOptions(in: product.subscription))
    options.insert(.quantity(quantity))
    if let appAccountToken { options.insert(.appAccountToken(appAccountToken)) }
    if simulatesAskToBuy { options.insert(.simulatesAskToBuyInSandbox(true)) }
    return options
  }

  /// An offer that cannot be applied is an error. Leaving it out would charge the full price.
  private func offerOptions(in terms: Product.SubscriptionInfo?) throws(PaymentError)
    -> [Product.PurchaseOption]
  {
    guard let offerId else {
      if offerSignature == nil { return [] }
      throw PaymentError(.missingOfferParameters, "the payment has a signature but no offerId")
    }
    if let offer = terms?.winBackOffers.first(where: { $0.id == offerId }) {
      return [.winBackOffer(offer)]
    }
    guard terms?.promotionalOffers.contains(where: { $0.id == offerId }) == true else {
      throw PaymentError(.invalidOfferId, "\(productId) has no offer \(offerId)")
    }
    if let jws = offerSignature?.jws {
      return Product.PurchaseOption.promotionalOffer(offerId, compactJWS: jws)
    }
    guard let parts = offerSignature?.legacy else {
      throw PaymentError(.missingOfferParameters, "the offer \(offerId) needs an offerSignature")
    }
    return [
      .promotionalOffer(
        offerID: offerId, keyID: parts.keyId, nonce: parts.nonce, signature: parts.signature,
        timestamp: Int(parts.timestamp))
    ]
  }
}
