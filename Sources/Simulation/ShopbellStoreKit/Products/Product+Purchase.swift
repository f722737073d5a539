import ShopbellStore

extension Product {
  /// How a purchase ended, when it did not fail.
  @nonexhaustive(warn) public enum PurchaseResult: Sendable {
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
  @MainActor public func purchase(options: Set<PurchaseOption> = []) async throws
    -> PurchaseResult
  {
    let order = try PurchaseOption.Order(productID: id, options: options)
    let client = origin.client
    do {
      let entry = try await client.request { queue in
        try await queue.purchase(order.payment) { order.shouldContinue(Storefront($0)) }
      }
      guard let signed = entry.signed else { return .pending }
      return .success(client.result(for: signed))
    } catch StoreKitError.userCancelled {
      return .userCancelled
    }
  }

  /// Asks the customer to pay. Any object does for the scene, view controller or window.
  ///
  /// - Throws: ``PurchaseError`` or ``StoreKitError``.
  @MainActor public func purchase(confirmIn scene: AnyObject, options: Set<PurchaseOption> = [])
    async throws -> PurchaseResult
  {
    try await purchase(options: options)
  }
}
