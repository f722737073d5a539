import Foundation

/// One purchase or renewal, as the store signs it.
public struct TransactionInfo: SignedPayload {
  /// Identifies this purchase or renewal. A refund arrives under the same id.
  public var transactionId: String
  /// The id of the first purchase, which every renewal shares.
  public var originalTransactionId: String
  /// The product that was bought.
  public var productId: String
  /// The kind of product.
  public var type: ProductType
  /// When the charge was made, or the period began.
  public var purchaseDate: Date
  /// How many were bought.
  public var quantity: Int = 1
  /// Whether a higher plan has replaced this one.
  public var isUpgraded: Bool = false
  /// The app that sold it.
  public var bundleId: String?
  /// The store that issued it.
  public var environment: StoreEnvironment?
  /// When the store signed this copy. Of two copies, the later is the truth.
  public var signedDate: Date?
  /// When an auto-renewable subscription's period ends.
  public var expiresDate: Date?
  /// When the first purchase was made.
  public var originalPurchaseDate: Date?
  /// Identifies the customer's download of the app.
  public var appTransactionId: String?
  /// The original id before a move to Advanced Commerce.
  public var previousOriginalTransactionId: String?
  /// Identifies one billing period of a subscription.
  public var webOrderLineItemId: String?
  /// The subscription's group.
  public var subscriptionGroupIdentifier: String?
  /// The app's own id for the buyer, if it gave one.
  public var appAccountToken: UUID?
  /// Whether the customer bought it or shares it.
  public var inAppOwnershipType: OwnershipType?
  /// Whether it is a purchase or a renewal.
  public var transactionReason: TransactionReason?
  /// The storefront's three-letter country code.
  public var storefront: String?
  /// Apple's number for the storefront.
  public var storefrontId: String?
  /// What was charged for the whole quantity, after any offer.
  public var price: Money?
  /// The ISO 4217 code of ``price``.
  public var currency: String?
  /// The kind of offer applied.
  public var offerType: OfferType?
  /// The offer's id. Introductory offers have none.
  public var offerIdentifier: String?
  /// How the offer is paid for.
  public var offerDiscountType: OfferDiscountType?
  /// The length of the whole offer in ISO 8601, such as `P2M`.
  public var offerPeriod: String?
  /// When it was refunded or stopped being shared.
  public var revocationDate: Date?
  /// Why it was refunded.
  public var revocationReason: RevocationReason?
  /// How it was taken back.
  public var revocationType: RevocationType?
  /// The share refunded, where 100,000 is all of it.
  public var revocationPercentage: Int?
  /// `BILLED_UPFRONT`, or `MONTHLY` for a yearly commitment.
  public var billingPlanType: String?
  /// A base64 SHA-384 digest that ties an on-device copy to its device.
  public var deviceVerification: String?
  /// The nonce in ``deviceVerification``.
  public var deviceVerificationNonce: UUID?

  /// Makes a first purchase of one unit.
  public init(transactionId: String, productId: String, type: ProductType, purchaseDate: Date) {
    self.transactionId = transactionId
    self.productId = productId
    self.type = type
    self.purchaseDate = purchaseDate
    originalTransactionId = transactionId
  }

  /// Always ``PayloadKind/transaction``.
  public static var kind: PayloadKind { .transaction }

  /// Whose payload this says it is.
  public var origin: PayloadOrigin {
    PayloadOrigin(
      subject: transactionId, bundleId: bundleId, environment: environment, signedDate: signedDate)
  }
}

extension TransactionInfo: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("transactionId", \.transactionId),
    WireField("originalTransactionId", \.originalTransactionId),
    WireField("productId", \.productId),
    WireField("type", \.type),
    WireField("purchaseDate", \.purchaseDate),
    WireField("quantity", \.quantity),
    WireField("isUpgraded", \.isUpgraded, omitting: false),
    WireField("bundleId", \.bundleId),
    WireField("environment", \.environment),
    WireField("signedDate", \.signedDate),
    WireField("expiresDate", \.expiresDate),
    WireField("originalPurchaseDate", \.originalPurchaseDate),
    WireField("appTransactionId", \.appTransactionId),
    WireField("previousOriginalTransactionId", \.previousOriginalTransactionId),
    WireField("webOrderLineItemId", \.webOrderLineItemId),
    WireField("subscriptionGroupIdentifier", \.subscriptionGroupIdentifier),
    WireField("appAccountToken", \.appAccountToken),
    WireField("inAppOwnershipType", \.inAppOwnershipType),
    WireField("transactionReason", \.transactionReason),
    WireField("storefront", \.storefront),
    WireField("storefrontId", \.storefrontId),
    WireField("price", \.price),
    WireField("currency", \.currency),
    WireField("offerType", \.offerType),
    WireField("offerIdentifier", \.offerIdentifier),
    WireField("offerDiscountType", \.offerDiscountType),
    WireField("offerPeriod", \.offerPeriod),
    WireField("revocationDate", \.revocationDate),
    WireField("revocationReason", \.revocationReason),
    WireField("revocationType", \.revocationType),
    WireField("revocationPercentage", \.revocationPercentage),
    WireField("billingPlanType", \.billingPlanType),
    WireField("deviceVerification", \.deviceVerification),
    WireField("deviceVerificationNonce", \.deviceVerificationNonce),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      transactionId: object.read("transactionId"), productId: object.read("productId"),
      type: object.read("type"), purchaseDate: object.read("purchaseDate"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
