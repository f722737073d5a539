import Foundation
import ShopbellStore

extension Product {
  /// How a purchase ended, when it did not fail.
  public enum PurchaseResult: Sendable {
    /// The customer paid, or already had the product.
    case success(VerificationResult<Transaction>)
    /// The customer backed out.
    case userCancelled
    /// Somebody must approve. If they do, the transaction comes on ``Transaction/updates``.
    case pending
  }

  /// Asks the customer to pay.
  ///
  /// - Throws: ``PurchaseError`` or ``StoreKitError``.
  public nonisolated(nonsending) func purchase(options: Set<PurchaseOption> = []) async throws
    -> PurchaseResult
  {
    var order = PurchaseOption.Order(payment: Payment(productId: id))
    for option in options { option.apply(&order) }
    let client = origin.client
    do {
      let entry = try await client.request { [order] queue in
        try await queue.purchase(order.payment) { order.shouldContinue(Storefront($0)) }
      }
      guard let signed = entry.signed else { return .pending }
      return .success(client.result(for: signed))
    } catch StoreKitError.userCancelled {
      return .userCancelled
    }
  }

  /// A detail of a purchase.
  public struct PurchaseOption: Hashable, Sendable {
    struct Order {
      var payment: Payment
      var shouldContinue: @Sendable (Storefront) -> Bool = { _ in true }
    }

    private let identity: String
    let apply: @Sendable (inout Order) -> Void

    private init(_ identity: String, apply: @escaping @Sendable (inout Order) -> Void) {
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
