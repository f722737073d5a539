extension ServerNotification {
  /// The outcome of extending every subscriber's renewal date.
  public struct Summary: Sendable, Hashable, Codable {
    /// The id that the developer gave the request.
    public var requestIdentifier: String
    /// The app.
    public var bundleId: String
    /// The store that sent it.
    public var environment: StoreEnvironment
    /// Apple's number for the app.
    public var appAppleId: Int64?
    /// The subscription that was extended.
    public var productId: String
    /// The storefronts that the request was limited to.
    public var storefrontCountryCodes: [String]?
    /// How many subscriptions were extended.
    public var succeededCount: Int
    /// How many could not be.
    public var failedCount: Int

    /// Makes one from the fields that are always present.
    public init(
      requestIdentifier: String, bundleId: String, environment: StoreEnvironment, productId: String,
      succeededCount: Int, failedCount: Int
    ) {
      self.requestIdentifier = requestIdentifier
      self.bundleId = bundleId
      self.environment = environment
      self.productId = productId
      self.succeededCount = succeededCount
      self.failedCount = failedCount
    }
  }
}

extension ServerNotification.Summary: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("requestIdentifier", \.requestIdentifier),
    WireField("bundleId", \.bundleId),
    WireField("environment", \.environment),
    WireField("appAppleId", \.appAppleId),
    WireField("productId", \.productId),
    WireField("storefrontCountryCodes", \.storefrontCountryCodes),
    WireField("succeededCount", \.succeededCount),
    WireField("failedCount", \.failedCount),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      requestIdentifier: object.read("requestIdentifier"), bundleId: object.read("bundleId"),
      environment: object.read("environment"), productId: object.read("productId"),
      succeededCount: object.read("succeededCount"), failedCount: object.read("failedCount"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
