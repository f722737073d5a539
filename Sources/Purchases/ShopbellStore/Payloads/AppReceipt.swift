import Foundation

/// The contents of an app receipt: the app and its purchases, as they stood at one moment.
public struct AppReceipt: Sendable, Hashable, Codable {
  /// The app.
  public var bundleId: String
  /// The receipt's own name for its store, such as `ProductionSandbox`. JSON has it under the key
  /// `environment`.
  public var receiptType: String
  /// When the store signed it. It shows no later refund or renewal.
  public var creationDate: Date
  /// The in-app purchases, in the receipt's order, which is not by date.
  public var purchases: [Purchase] = []
  /// The installed version: `CFBundleVersion`, or `CFBundleShortVersionString` on macOS.
  public var applicationVersion: String?
  /// The version that the customer first got. Always `1.0` in the sandbox.
  public var originalApplicationVersion: String?
  /// When the customer first got the app.
  public var originalPurchaseDate: Date?
  /// When the receipt of a volume purchase stops being valid.
  public var expirationDate: Date?
  /// Apple's number for the app.
  public var appAppleId: Int64?
  /// The salt in ``deviceHash``.
  public var opaqueValue: Data?
  /// A SHA-1 digest that ties the receipt to one device.
  public var deviceHash: Data?

  /// Makes a receipt with no purchases.
  public init(bundleId: String, environment: StoreEnvironment, creationDate: Date) {
    self.bundleId = bundleId
    receiptType = environment.receiptType
    self.creationDate = creationDate
  }

  /// The store that issued it. Volume purchases count as their store's.
  public var environment: StoreEnvironment {
    get { StoreEnvironment(receiptType: receiptType) }
    set { receiptType = newValue.receiptType }
  }
}

extension StoreEnvironment {
  package init(receiptType: String) {
    switch receiptType {
    case "ProductionSandbox", "ProductionVPPSandbox": self = .sandbox
    case "ProductionVPP": self = .production
    default: self.init(rawValue: receiptType)
    }
  }

  fileprivate var receiptType: String { self == .sandbox ? "ProductionSandbox" : rawValue }
}

extension AppReceipt: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("bundleId", \.bundleId),
    WireField("environment", \.receiptType),
    WireField("creationDate", \.creationDate),
    WireField("purchases", \.purchases),
    WireField("applicationVersion", \.applicationVersion),
    WireField("originalApplicationVersion", \.originalApplicationVersion),
    WireField("originalPurchaseDate", \.originalPurchaseDate),
    WireField("expirationDate", \.expirationDate),
    WireField("appAppleId", \.appAppleId),
    WireField("opaqueValue", \.opaqueValue),
    WireField("deviceHash", \.deviceHash),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      bundleId: object.read("bundleId"), environment: object.read("environment"),
      creationDate: object.read("creationDate"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
