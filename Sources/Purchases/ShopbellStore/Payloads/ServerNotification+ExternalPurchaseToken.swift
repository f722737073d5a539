import Foundation

extension ServerNotification {
  /// The token of a purchase made outside the store.
  public struct ExternalPurchaseToken: Sendable, Hashable, Codable {
    /// Identifies the token.
    public var externalPurchaseId: String
    /// The app.
    public var bundleId: String
    /// Apple's number for the app.
    public var appAppleId: Int64?
    /// When the token was made.
    public var tokenCreationDate: Date?
    /// When the token ends.
    public var tokenExpirationDate: Date?
    /// What the token is for, such as `ACQUISITION`.
    public var tokenType: String?

    /// Makes one from the fields that are always present.
    public init(externalPurchaseId: String, bundleId: String) {
      self.externalPurchaseId = externalPurchaseId
      self.bundleId = bundleId
    }

    /// The store that issued the token, which only the start of its id tells.
    public var environment: StoreEnvironment {
      externalPurchaseId.hasPrefix("SANDBOX") ? .sandbox : .production
    }
  }
}

extension ServerNotification.ExternalPurchaseToken: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("externalPurchaseId", \.externalPurchaseId),
    WireField("bundleId", \.bundleId),
    WireField("appAppleId", \.appAppleId),
    WireField("tokenCreationDate", \.tokenCreationDate),
    WireField("tokenExpirationDate", \.tokenExpirationDate),
    WireField("tokenType", \.tokenType),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      externalPurchaseId: object.read("externalPurchaseId"), bundleId: object.read("bundleId"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
