import Foundation

/// A request to buy a product.
public struct Payment: Sendable, Hashable, Codable {
  /// The product to buy.
  public var productId: String
  /// How many: 1 to 10 of a consumable or non-renewing product, and 1 of any other.
  public var quantity: Int
  /// Your own id for the signed-in user. The store repeats it in the transaction and its renewals.
  public var appAccountToken: UUID?
  /// A promotional or win-back offer to apply. An introductory offer applies by itself.
  public var offerId: String?
  /// Your server's signature, which a promotional offer needs.
  public var offerSignature: OfferSignature?
  /// Whether a test store should hold this purchase for approval, as Ask to Buy does.
  public var simulatesAskToBuy: Bool
  /// The word of the app's server on the introductory offer, which overrules the store's.
  package var allowsIntroOffer: Bool?
  /// StoreKit 1's name for the signed-in user, which may be any text.
  package var applicationUsername: String?

  /// Makes a payment.
  public init(
    productId: String, quantity: Int = 1, appAccountToken: UUID? = nil, offerId: String? = nil,
    offerSignature: OfferSignature? = nil, simulatesAskToBuy: Bool = false
  ) {
    self.productId = productId
    self.quantity = quantity
    self.appAccountToken = appAccountToken
    self.offerId = offerId
    self.offerSignature = offerSignature
    self.simulatesAskToBuy = simulatesAskToBuy
  }
}
