import Foundation
import ShopbellStore

extension Product {
  /// A detail of a purchase.
  public struct PurchaseOption: Hashable, Sendable {
    /// What a purchase's options come to.
    package struct Order: Sendable {
      package var payment: Payment
      var shouldContinue: @Sendable (Storefront) -> Bool = { _ in true }
      // Only a purchase that `SKTestSession` makes heeds these.
      package var date: Date?
      package var renews: Bool = true
      package var offerCode: String?

      package init(productID: String, options: Set<PurchaseOption>) throws {
        payment = Payment(productId: productID)
        for option in options { try option.apply(&self) }
      }
    }

    private struct EligibilityClaims: Decodable {
      let productId: String
      let allowIntroductoryOffer: Bool
    }

    let identity: String
    private let apply: @Sendable (inout Order) throws -> Void

    package init(_ identity: String, apply: @escaping @Sendable (inout Order) throws -> Void) {
      self.identity = identity
      self.apply = apply
    }

    /// Your own id for the signed-in user, which the transaction and its renewals repeat.
    public static func appAccountToken(_ token: UUID) -> Self {
      Self("token \(token)") { $0.payment.appAccountToken = token }
    }

    /// How many of a consumable or non-renewing product to buy, from 1 to 10.
    public static func quantity(_ quantity: Int) -> Self {
      Self("quantity \(quantity)") { $0.payment.quantity = quantity }
    }

    /// Holds the purchase for approval.
    public static func simulatesAskToBuyInSandbox(_ simulateAskToBuy: Bool) -> Self {
      Self("ask \(simulateAskToBuy)") { $0.payment.simulatesAskToBuy = simulateAskToBuy }
    }

    /// Applies a promotional offer, with your server's signature.
    public static func promotionalOffer(
      offerID: String, keyID: String, nonce: UUID, signature: Data, timestamp: Int
    ) -> Self {
      let parts = OfferSignature.Legacy(
        keyId: keyID, nonce: nonce, timestamp: Int64(timestamp), signature: signature)
      return offer(offerID, signature: OfferSignature(legacy: parts))
    }

    /// Applies a promotional offer, with your server's signature.
    public static func promotionalOffer(offerID: String, signature: SubscriptionOffer.Signature)
      -> Self
    {
      promotionalOffer(
        offerID: offerID, keyID: signature.keyID, nonce: signature.nonce,
        signature: signature.signature, timestamp: signature.timestamp)
    }

    /// Applies a promotional offer, with your server's signature as a JWS.
    public static func promotionalOffer(_ offerID: String, compactJWS: String) -> [Self] {
      [offer(offerID, signature: OfferSignature(jws: compactJWS))]
    }

    /// Applies a win-back offer.
    public static func winBackOffer(_ offer: SubscriptionOffer) -> Self {
      Self.offer(offer.id, signature: nil)
    }

    /// Gives or withholds the introductory offer, as your server's JWS says. The simulator reads
    /// its claims, and does not check its signature.
    public static func introductoryOfferEligibility(compactJWS: String) -> Self {
      Self("eligibility \(compactJWS)") { order in
        let claims = try? PayloadJSON.decode(
          EligibilityClaims.self, from: CompactJWS(compactJWS).payload(), named: "the claims")
        guard let claims, claims.productId == order.payment.productId else {
          throw PurchaseError.invalidOfferSignature
        }
        order.payment.allowsIntroOffer = claims.allowIntroductoryOffer
      }
    }

    /// Decides whether the purchase goes on if the storefront changes during it.
    public static func onStorefrontChange(
      shouldContinuePurchase: @escaping @Sendable (Storefront) -> Bool
    ) -> Self {
      Self("storefront") { $0.shouldContinue = shouldContinuePurchase }
    }

    /// An option of your own, which the store ignores.
    public static func custom(key: String, value: String) -> Self {
      Self("custom \(key) \(value)") { _ in }
    }

    /// An option of your own, which the store ignores.
    public static func custom(key: String, value: Bool) -> Self {
      custom(key: key, value: "\(value)")
    }

    /// An option of your own, which the store ignores.
    public static func custom(key: String, value: Double) -> Self {
      custom(key: key, value: "\(value)")
    }

    /// An option of your own, which the store ignores.
    public static func custom(key: String, value: Data) -> Self {
      custom(key: key, value: value.base64EncodedString())
    }

    private static func offer(_ id: String?, signature: OfferSignature?) -> Self {
      Self("offer \(id ?? "")") {
        ($0.payment.offerId, $0.payment.offerSignature) = (id, signature)
      }
    }

    /// Whether both ask for the same.
    public static func == (first: Self, second: Self) -> Bool { first.identity == second.identity }

    /// Hashes what the option asks for.
    public func hash(into hasher: inout Hasher) { hasher.combine(identity) }
  }
}
