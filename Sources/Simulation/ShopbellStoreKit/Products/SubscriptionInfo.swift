import ShopbellStore

extension Product {
  /// The terms of an auto-renewable subscription.
  public struct SubscriptionInfo: Hashable, Sendable {
    let plan: StoreProduct.Plan
    let product: Product

    /// The group. A customer holds one plan of a group at a time.
    public var subscriptionGroupID: String { plan.groupId }
    /// The group's name.
    public var groupDisplayName: String { plan.groupName }
    /// The plan's rank in its group, where 1 is the best.
    public var groupLevel: Int { plan.level }
    /// The time between renewals.
    public var subscriptionPeriod: SubscriptionPeriod { SubscriptionPeriod(plan.period) }
    /// The offer that new subscribers get without asking.
    public var introductoryOffer: SubscriptionOffer? { plan.introductoryOffer.map(offer) }
    /// The offers that need your server's signature.
    public var promotionalOffers: [SubscriptionOffer] { plan.promotionalOffers.map(offer) }
    /// The offers for lapsed subscribers.
    public var winBackOffers: [SubscriptionOffer] { plan.winBackOffers.map(offer) }

    var allOffers: [SubscriptionOffer] {
      promotionalOffers + winBackOffers + [introductoryOffer].compactMap { $0 }
    }

    /// Whether the customer may have an introductory offer in this group, even if there is none.
    public nonisolated(nonsending) var isEligibleForIntroOffer: Bool {
      get async { Self.isEligible(inGroup: plan.groupId, at: product.origin.client) }
    }

    /// Where the customer stands in this group. It is empty if they never subscribed.
    public nonisolated(nonsending) var status: [Status] {
      get async throws { try product.origin.client.statuses(inGroup: plan.groupId) }
    }

    /// Whether the customer may have an introductory offer in a group. It is true of an unknown one.
    public nonisolated(nonsending) static func isEligibleForIntroOffer(for groupID: String) async
      -> Bool
    {
      let client = try? StoreKitScope.client(for: "SubscriptionInfo.isEligibleForIntroOffer(for:)")
      return client.map { isEligible(inGroup: groupID, at: $0) } ?? false
    }

    /// Where the customer stands in a group. It is empty if they never subscribed.
    public nonisolated(nonsending) static func status(for groupID: String) async throws -> [Status]
    {
      try StoreKitScope.client(for: "SubscriptionInfo.status(for:)").statuses(inGroup: groupID)
    }

    /// The status of the subscription that a transaction belongs to, or nil if it belongs to none.
    public nonisolated(nonsending) static func status(transactionID: UInt64) async throws -> Status?
    {
      let client = try StoreKitScope.client(for: "SubscriptionInfo.status(transactionID:)")
      let originalID = client.transactions(in: .all).map(\.unsafePayloadValue)
        .first { $0.id == transactionID }?.originalID
      return try client.statuses()
        .first { $0.transaction.unsafePayloadValue.originalID == originalID }
    }

    private static func isEligible(inGroup groupID: String, at client: StoreKitClient) -> Bool {
      (try? client.ask { try $0.isEligibleForIntroOffer(inGroup: groupID) }) ?? true
    }

    private func offer(_ terms: StoreOffer) -> SubscriptionOffer {
      SubscriptionOffer(terms, displayPrice: product.listing.displayPrice(of: terms.price))
    }
  }
}
