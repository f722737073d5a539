import ShopbellStore

extension Product.SubscriptionInfo {
  /// Where a subscription stands.
  public struct RenewalState: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: Int

    /// Wraps the store's own value.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Paid for, whether or not it will renew.
    public static let subscribed: Self = Self(rawValue: 1)
    /// Over.
    public static let expired: Self = Self(rawValue: 2)
    /// The card failed, and there is no access.
    public static let inBillingRetryPeriod: Self = Self(rawValue: 3)
    /// The card failed, and access goes on for now.
    public static let inGracePeriod: Self = Self(rawValue: 4)
    /// Refunded, or no longer shared.
    public static let revoked: Self = Self(rawValue: 5)
  }

  /// The state of one subscription.
  public struct Status: Hashable, Sendable {
    /// A sequence of statuses.
    public typealias Statuses = StoreSequence<Status>

    /// Where the subscription stands.
    public let state: RenewalState
    /// Its latest transaction.
    public let transaction: VerificationResult<Transaction>
    /// What happens at its next renewal.
    public let renewalInfo: VerificationResult<RenewalInfo>

    init(_ subscription: DeviceReply.Subscription, client: StoreKitClient) {
      state = RenewalState(rawValue: subscription.state.rawValue)
      transaction = client.result(for: subscription.transaction)
      renewalInfo = client.verify(RenewalInfo(signed: subscription.renewalInfo))
    }

    /// The statuses in each group that the customer has ever subscribed to.
    public static var all: AsyncStream<(groupID: String, statuses: [Status])> {
      let statuses = (try? StoreKitScope.client(for: "Status.all").statuses()) ?? []
      let groups = Dictionary(grouping: statuses, by: \.groupID).sorted { $0.key < $1.key }
      return AsyncStream { continuation in
        for (groupID, statuses) in groups { continuation.yield((groupID, statuses)) }
        continuation.finish()
      }
    }

    var groupID: String { transaction.unsafePayloadValue.subscriptionGroupID ?? "" }

    /// Each change of status: renewal, expiry, billing trouble, a cancellation or a new plan.
    public static var updates: Statuses {
      StoreSequence("Status.updates", of: DeviceReply.Subscription.self) { Status($0, client: $1) }
    }
  }
}
