import ShopbellStore

// Where Apple takes a scene, a view controller or a window, these take any object. A test answers
// the sheets through `SimulatedDevice.sheets`.
extension AppStore {
  /// Shows the customer's subscriptions, and returns when the sheet closes.
  @MainActor public static func showManageSubscriptions(in scene: AnyObject) async throws {
    try await StoreKitScope.client(for: "AppStore.showManageSubscriptions(in:)")
      .show(.manageSubscriptions(groupId: nil))
  }

  /// Shows the customer's subscription in one group, and returns when the sheet closes.
  @MainActor public static func showManageSubscriptions(
    in scene: AnyObject, subscriptionGroupID: String
  ) async throws {
    try await StoreKitScope.client(for: "AppStore.showManageSubscriptions(in:subscriptionGroupID:)")
      .show(.manageSubscriptions(groupId: subscriptionGroupID))
  }

  /// Lets the customer enter an offer code. The transaction comes on ``Transaction/updates``.
  @MainActor public static func presentOfferCodeRedeemSheet(in scene: AnyObject) async throws {
    try await StoreKitScope.client(for: "AppStore.presentOfferCodeRedeemSheet(in:)")
      .show(.offerCode)
  }

  /// Lets the customer enter an offer code, and returns the transaction. That also comes on
  /// ``Transaction/updates``.
  ///
  /// - Throws: ``StoreKitError/userCancelled`` if the sheet closes with no transaction.
  @MainActor public static func presentOfferCodeRedeemSheet(
    from viewController: AnyObject, options: Set<RedeemOption> = []
  ) async throws -> VerificationResult<Transaction> {
    let client = try StoreKitScope.client(for: "AppStore.presentOfferCodeRedeemSheet(from:)")
    guard case .redeemed(let signed) = try await client.show(.offerCode) else {
      throw StoreKitError.userCancelled
    }
    return client.result(for: signed)
  }

  /// Asks the customer for a rating.
  @MainActor public static func requestReview(in scene: AnyObject) {
    try? StoreKitScope.client(for: "AppStore.requestReview(in:)").startShowing(.review)
  }
}

/// A detail of redeeming an offer code. Apple declares none yet.
public struct RedeemOption: Hashable, Sendable {}
