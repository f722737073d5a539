import Foundation

/// The customer's download or purchase of the app itself.
public struct AppTransactionInfo: SignedPayload {
  /// The app.
  public var bundleId: String
  /// The store that issued it.
  public var receiptType: StoreEnvironment
  /// When the store signed this copy.
  public var receiptCreationDate: Date?
  /// Identifies this customer's download. It never changes.
  public var appTransactionId: String?
  /// Apple's number for the app.
  public var appAppleId: Int64?
  /// The installed version.
  public var applicationVersion: String?
  /// Apple's number for the installed version.
  public var versionExternalIdentifier: Int64?
  /// The version that the customer first got.
  public var originalApplicationVersion: String?
  /// When the customer first got the app.
  public var originalPurchaseDate: Date?
  /// Where the customer first got it, such as `iOS`.
  public var originalPlatform: String?
  /// When the customer ordered it ahead of release.
  public var preorderDate: Date?
  /// The kind of store, such as `CONSUMER`.
  public var storeType: String?
  /// When the device asked for this copy.
  public var requestDate: Date?
  /// A base64 SHA-384 digest that ties an on-device copy to its device.
  public var deviceVerification: String?
  /// The nonce in ``deviceVerification``.
  public var deviceVerificationNonce: UUID?

  /// Makes one from the fields that are always present.
  public init(bundleId: String, receiptType: StoreEnvironment) {
    self.bundleId = bundleId
    self.receiptType = receiptType
  }

  /// Always ``PayloadKind/appTransaction``.
  public static var kind: PayloadKind { .appTransaction }

  /// Whose payload this says it is.
  public var origin: PayloadOrigin {
    PayloadOrigin(
      subject: appTransactionId ?? bundleId, bundleId: bundleId, environment: receiptType,
      signedDate: receiptCreationDate)
  }
}

extension AppTransactionInfo: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("bundleId", \.bundleId),
    WireField("receiptType", \.receiptType),
    WireField("receiptCreationDate", \.receiptCreationDate),
    WireField("appTransactionId", \.appTransactionId),
    WireField("appAppleId", \.appAppleId),
    WireField("applicationVersion", \.applicationVersion),
    WireField("versionExternalIdentifier", \.versionExternalIdentifier),
    WireField("originalApplicationVersion", \.originalApplicationVersion),
    WireField("originalPurchaseDate", \.originalPurchaseDate),
    WireField("originalPlatform", \.originalPlatform),
    WireField("preorderDate", \.preorderDate),
    WireField("storeType", \.storeType),
    WireField("requestDate", \.requestDate),
    WireField("deviceVerification", \.deviceVerification),
    WireField("deviceVerificationNonce", \.deviceVerificationNonce),
  ]

  init(_ object: WireObject) throws {
    try self.init(bundleId: object.read("bundleId"), receiptType: object.read("receiptType"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
