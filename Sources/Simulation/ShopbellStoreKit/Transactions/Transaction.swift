import Foundation
import ShopbellStore

/// The store's record of one purchase or renewal.
///
/// ```swift
/// for await case .verified(let transaction) in Transaction.currentEntitlements {
///   print(transaction.productID)
/// }
/// ```
public struct Transaction: Identifiable, Hashable, Sendable {
  let signed: Signed<TransactionInfo>
  let origin: Origin
  private var info: TransactionInfo { signed.unverifiedPayload }

  /// The transaction's id. A refund comes under the same one.
  public var id: UInt64 { UInt64(info.transactionId) ?? 0 }
  /// The id of the first purchase, which its renewals share.
  public var originalID: UInt64 { UInt64(info.originalTransactionId) ?? 0 }
  /// The id of a subscription's period.
  public var webOrderLineItemID: String? { info.webOrderLineItemId }
  /// The id of the customer's copy of the app.
  public var appTransactionID: String { info.appTransactionId ?? "" }
  /// The app that it belongs to.
  public var appBundleID: String { info.bundleId ?? "" }
  /// What was bought.
  public var productID: String { info.productId }
  /// What kind of product that is.
  public var productType: Product.ProductType { Product.ProductType(rawValue: info.type.rawValue) }
  /// The group of a subscription.
  public var subscriptionGroupID: String? { info.subscriptionGroupIdentifier }
  /// When it was charged.
  public var purchaseDate: Date { info.purchaseDate }
  /// When the first purchase was charged.
  public var originalPurchaseDate: Date { info.originalPurchaseDate ?? purchaseDate }
  /// When a subscription's period ends.
  public var expirationDate: Date? { info.expiresDate }
  /// How many were bought.
  public var purchasedQuantity: Int { info.quantity }
  /// Whether a better plan has replaced this one.
  public var isUpgraded: Bool { info.isUpgraded }
  /// When it was refunded or stopped being shared.
  public var revocationDate: Date? { info.revocationDate }
  /// Your id for the user who bought it.
  public var appAccountToken: UUID? { info.appAccountToken }
  /// What was charged.
  public var price: Decimal? { info.price?.decimal }
  /// The currency of the price.
  public var currency: Locale.Currency? { info.currency.map { Locale.Currency($0) } }
  /// The store that signed it.
  public var environment: AppStore.Environment { AppStore.Environment(info.environment) }
  /// When the store signed it.
  public var signedDate: Date { info.signedDate ?? purchaseDate }
  /// The signed JSON.
  public var jsonRepresentation: Data { PayloadJSON.encode(info) }
  /// Whether the customer bought it or it renewed.
  public var reason: Reason { info.transactionReason == .renewal ? .renewal : .purchase }
  /// The id of the offer that applied.
  public var offerID: String? { offer?.id }
  /// The type of the offer that applied.
  public var offerType: OfferType? { offer?.type }
  /// The country of ``storefront``, as apps for iOS 15 and 16 ask for it.
  public var storefrontCountryCode: String { storefront.countryCode }
  /// The code of ``currency``, as apps for iOS 15 ask for it.
  public var currencyCode: String? { info.currency }
  /// The name of ``environment``, as apps for iOS 15 ask for it.
  public var environmentStringRepresentation: String { environment.rawValue }
  /// The name of ``reason``, as apps for iOS 15 and 16 ask for it.
  public var reasonStringRepresentation: String { reason.rawValue }
  /// How the offer is paid for, as older apps ask for it.
  public var offerPaymentModeStringRepresentation: String? { offer?.paymentMode?.rawValue }
  /// The offer's period, such as `P1M`, as older apps ask for it.
  public var offerPeriodStringRepresentation: String? { info.offerPeriod }
  /// The name of ``revocationType``, as older apps ask for it.
  public var revocationTypeStringRepresentation: String? { revocationType?.rawValue }
  /// The digest that ties it to this device. It is empty if the store has no signer.
  public var deviceVerification: Data { info.deviceDigest }
  /// The nonce in that digest.
  public var deviceVerificationNonce: UUID { info.deviceNonce }

  /// The first transaction of the subscription that this one took over from.
  public var previousOriginalTransactionID: UInt64? {
    info.previousOriginalTransactionId.flatMap { UInt64($0) }
  }

  /// How it was revoked.
  public var revocationType: RevocationType? {
    info.revocationType.map { RevocationType(rawValue: $0.rawValue) }
  }

  /// How much of the price was refunded, from 0 to 100.
  public var revocationPercentage: Decimal? { info.revocationPercentage.map { Decimal($0) / 1000 } }

  /// The offer that applied.
  public var offer: Offer? {
    Offer(
      info.offerType, id: info.offerIdentifier, mode: info.offerDiscountType,
      period: info.offerPeriod)
  }

  /// Why it was refunded.
  public var revocationReason: RevocationReason? {
    info.revocationReason.map { RevocationReason(rawValue: $0.rawValue) }
  }

  /// Whether the customer paid for it or a family member did.
  public var ownershipType: OwnershipType {
    info.inAppOwnershipType.map { OwnershipType(rawValue: $0.rawValue) } ?? .purchased
  }

  /// Where it was bought.
  public var storefront: Storefront {
    Storefront(info.storefront.flatMap(StorefrontInfo.init(countryCode:)) ?? .unitedStates)
  }

  /// The status of the subscription that it belongs to.
  public nonisolated(nonsending) var subscriptionStatus: Product.SubscriptionInfo.Status? {
    get async {
      subscriptionGroupID.flatMap { try? origin.client.statuses(inGroup: $0) }?
        .first { $0.transaction.unsafePayloadValue.originalID == originalID }
    }
  }

  /// Tells the store that the app has granted it. Until then it comes back at every launch.
  public nonisolated(nonsending) func finish() async {
    // As in StoreKit, a finish that is lost shows only in the transaction coming back.
    try? await origin.client.request { queue in
      queue.traceFinish(of: info.productId, by: "App")
      await queue.jobs.complete { await queue.finishNow(transactionId: info.transactionId) }
    }
  }
}
