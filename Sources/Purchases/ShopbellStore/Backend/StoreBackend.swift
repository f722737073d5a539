/// The store behind a ``PaymentQueue``: a simulator, a server or the App Store.
///
/// A backend may deliver a transaction more than once, and out of order. Where it gives two
/// versions of one transaction, the one with the later `signedDate` counts.
public protocol StoreBackend: Sendable {
  /// Starts pushing updates, until the token is dropped.
  ///
  /// The first update holds the storefront and every unfinished transaction. `receive` returns
  /// at once and may be called from any thread.
  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async throws -> CancelToken

  /// The products with these ids. Unknown ids are left out.
  func products(for ids: [String]) async throws -> [StoreProduct]

  /// Asks the customer to pay. A refusal, the customer's included, throws ``PaymentError``.
  ///
  /// If the storefront changes meanwhile, `shouldContinue` decides whether the purchase goes on.
  func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome

  /// Tells the store that the app has granted a transaction. Finishing twice is harmless.
  func finish(transactionId: String) async throws

  /// The customer's finished non-consumables and active subscriptions.
  func restore() async throws -> [Signed<TransactionInfo>]

  /// What the customer holds now.
  func snapshot() async throws -> PurchaseSnapshot
}

/// How a purchase ended, when it did not fail.
public enum PurchaseOutcome: Sendable, Hashable, Codable {
  /// The customer paid, or already had the product.
  case purchased(Signed<TransactionInfo>)
  /// Somebody else must approve. If they do, the transaction arrives as an update.
  case deferred
}
