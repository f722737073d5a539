extension ServerNotification {
  /// The app download that a notification is about.
  public struct AppData: Sendable, Hashable, Codable {
    /// The app.
    public var bundleId: String
    /// The store that sent it.
    public var environment: StoreEnvironment
    /// Apple's number for the app.
    public var appAppleId: Int64?
    /// The customer's download of the app.
    public var signedAppTransactionInfo: Signed<AppTransactionInfo>?

    /// Makes one from the fields that are always present.
    public init(bundleId: String, environment: StoreEnvironment) {
      self.bundleId = bundleId
      self.environment = environment
    }
  }
}

extension ServerNotification.AppData: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("bundleId", \.bundleId),
    WireField("environment", \.environment),
    WireField("appAppleId", \.appAppleId),
    WireField("signedAppTransactionInfo", \.signedAppTransactionInfo),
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
