import Foundation

/// What will happen when a subscription's period ends.
public struct RenewalInfo: SignedPayload {
  /// Identifies the subscription.
  public var originalTransactionId: String
  /// The current plan.
  public var productId: String
  /// Whether it will renew.
  public var autoRenewStatus: AutoRenewStatus
  /// The plan of the next period.
  public var autoRenewProductId: String?
  /// The store that issued it.
  public var environment: StoreEnvironment?
  /// When the store signed this copy. Of two copies, the later is the truth.
  public var signedDate: Date?
  /// Identifies the customer's download of the app.
  public var appTransactionId: String?
  /// The app's own id for the buyer, if it gave one.
  public var appAccountToken: UUID?
  /// When the latest period ends or ended.
  public var renewalDate: Date?
  /// When the current unbroken run of the subscription began.
  public var recentSubscriptionStartDate: Date?
  /// The next period's price, after any offer.
  public var renewalPrice: Money?
  /// The ISO 4217 code of ``renewalPrice``.
  public var currency: String?
  /// Why the subscription ended.
  public var expirationIntent: ExpirationIntent?
  /// Whether a failed charge is being retried.
  public var isInBillingRetryPeriod: Bool?
  /// When access ends if the charge keeps failing.
  public var gracePeriodExpiresDate: Date?
  /// The customer's answer to a price rise.
  public var priceIncreaseStatus: PriceConsentStatus?
  /// The kind of offer on the next period.
  public var offerType: OfferType?
  /// The id of that offer.
  public var offerIdentifier: String?
  /// How that offer is paid for.
  public var offerDiscountType: OfferDiscountType?
  /// The length of that offer in ISO 8601, such as `P2M`.
  public var offerPeriod: String?
  /// The win-back offers that the customer may take.
  public var eligibleWinBackOfferIds: [String]?
  /// `BILLED_UPFRONT`, or `MONTHLY` for a yearly commitment.
  public var renewalBillingPlanType: String?
  /// A base64 SHA-384 digest that ties an on-device copy to its device.
  public var deviceVerification: String?
  /// The nonce in ``deviceVerification``.
  public var deviceVerificationNonce: UUID?

  /// Makes one from the fields that are always present.
  public init(originalTransactionId: String, productId: String, autoRenewStatus: AutoRenewStatus) {
    self.originalTransactionId = originalTransactionId
    self.productId = productId
    self.autoRenewStatus = autoRenewStatus
  }

  /// Always ``PayloadKind/renewalInfo``.
  public static var kind: PayloadKind { .renewalInfo }

  /// Whose payload this says it is.
  public var origin: PayloadOrigin {
    PayloadOrigin(
      subject: originalTransactionId, bundleId: nil, environment: environment,
      signedDate: signedDate)
  }
}

extension RenewalInfo: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("originalTransactionId", \.originalTransactionId),
    WireField("productId", \.productId),
    WireField("autoRenewStatus", \.autoRenewStatus),
    WireField("autoRenewProductId", \.autoRenewProductId),
    WireField("environment", \.environment),
    WireField("signedDate", \.signedDate),
    WireField("appTransactionId", \.appTransactionId),
    WireField("appAccountToken", \.appAccountToken),
    WireField("renewalDate", \.renewalDate),
    WireField("recentSubscriptionStartDate", \.recentSubscriptionStartDate),
    WireField("renewalPrice", \.renewalPrice),
    WireField("currency", \.currency),
    WireField("expirationIntent", \.expirationIntent),
    WireField("isInBillingRetryPeriod", \.isInBillingRetryPeriod),
    WireField("gracePeriodExpiresDate", \.gracePeriodExpiresDate),
    WireField("priceIncreaseStatus", \.priceIncreaseStatus),
    WireField("offerType", \.offerType),
    WireField("offerIdentifier", \.offerIdentifier),
    WireField("offerDiscountType", \.offerDiscountType),
    WireField("offerPeriod", \.offerPeriod),
    WireField("eligibleWinBackOfferIds", \.eligibleWinBackOfferIds),
    WireField("renewalBillingPlanType", \.renewalBillingPlanType),
    WireField("deviceVerification", \.deviceVerification),
    WireField("deviceVerificationNonce", \.deviceVerificationNonce),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      originalTransactionId: object.read("originalTransactionId"),
      productId: object.read("productId"), autoRenewStatus: object.read("autoRenewStatus"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
