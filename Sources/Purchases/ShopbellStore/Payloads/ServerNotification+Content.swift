extension ServerNotification {
  /// The purchase that a notification is about.
  public struct Content: Sendable, Hashable, Codable {
    /// The app.
    public var bundleId: String
    /// The store that sent it.
    public var environment: StoreEnvironment
    /// Apple's number for the app.
    public var appAppleId: Int64?
    /// The app's build.
    public var bundleVersion: String?
    /// The transaction.
    public var signedTransactionInfo: Signed<TransactionInfo>?
    /// The renewal info of an auto-renewable subscription.
    public var signedRenewalInfo: Signed<RenewalInfo>?
    /// Where that subscription stood when the notification was signed.
    public var status: SubscriptionState?
    /// Why the customer asked for a refund.
    public var consumptionRequestReason: ConsumptionRequestReason?

    /// Makes one from the fields that are always present.
    public init(bundleId: String, environment: StoreEnvironment) {
      self.bundleId = bundleId
      self.environment = environment
    }
  }
}

extension ServerNotification.Content: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("bundleId", \.bundleId),
    WireField("environment", \.environment),
    WireField("appAppleId", \.appAppleId),
    WireField("bundleVersion", \.bundleVersion),
    WireField("signedTransactionInfo", \.signedTransactionInfo),
    WireField("signedRenewalInfo", \.signedRenewalInfo),
    WireField("status", \.status),
    WireField("consumptionRequestReason", \.consumptionRequestReason),
  ]

  init(_ object: WireObject) throws {
    try self.init(bundleId: object.read("bundleId"), environment: object.read("environment"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
