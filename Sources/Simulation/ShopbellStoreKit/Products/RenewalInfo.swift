import Foundation
import ShopbellStore

extension Product.SubscriptionInfo {
  /// What happens at a subscription's next renewal.
  public struct RenewalInfo: Hashable, Sendable {
    /// Why a subscription ended.
    public struct ExpirationReason: RawRepresentable, Hashable, Sendable {
      /// The store's own value.
      public let rawValue: Int

      /// Wraps the store's own value.
      public init(rawValue: Int) { self.rawValue = rawValue }

      /// The customer cancelled.
      public static let autoRenewDisabled: Self = Self(rawValue: 1)
      /// The card failed.
      public static let billingError: Self = Self(rawValue: 2)
      /// The customer did not agree to a new price.
      public static let didNotConsentToPriceIncrease: Self = Self(rawValue: 3)
      /// The product was withdrawn.
      public static let productUnavailable: Self = Self(rawValue: 4)
      /// The store does not say.
      public static let unknown: Self = Self(rawValue: 5)
    }

    /// Where a price rise stands.
    public enum PriceIncreaseStatus: Hashable, Sendable {
      /// There is none.
      case noIncreasePending
      /// The customer has yet to agree.
      case pending
      /// The customer agreed, or need not.
      case agreed
    }

    let signed: Signed<ShopbellStore.RenewalInfo>
    private var info: ShopbellStore.RenewalInfo { signed.unverifiedPayload }

    /// The id of the subscription's first transaction.
    public var originalTransactionID: UInt64 { UInt64(info.originalTransactionId) ?? 0 }
    /// The current plan.
    public var currentProductID: String { info.productId }
    /// Whether it renews at the end of this period.
    public var willAutoRenew: Bool { info.autoRenewStatus == .on }
    /// The plan that it renews to, or nil if it does not renew.
    public var autoRenewPreference: String? { willAutoRenew ? info.autoRenewProductId : nil }
    /// Whether the store is still trying a card that failed.
    public var isInBillingRetry: Bool { info.isInBillingRetryPeriod ?? false }
    /// When grace ends.
    public var gracePeriodExpirationDate: Date? { info.gracePeriodExpiresDate }
    /// When the current period ends, which may be in the past.
    public var renewalDate: Date? { info.renewalDate }
    /// What the next renewal costs.
    public var renewalPrice: Decimal? { info.renewalPrice?.decimal }
    /// The currency of that price.
    public var currency: Locale.Currency? { info.currency.map { Locale.Currency($0) } }
    /// The win-back offers that the customer may use.
    public var eligibleWinBackOfferIDs: [String] { info.eligibleWinBackOfferIds ?? [] }
    /// Your id for the user.
    public var appAccountToken: UUID? { info.appAccountToken }
    /// The store that signed it.
    public var environment: AppStore.Environment { AppStore.Environment(info.environment) }
    /// When the store signed it.
    public var signedDate: Date { info.signedDate ?? .distantPast }
    /// The signed JSON.
    public var jsonRepresentation: Data { PayloadJSON.encode(info) }
    /// The id of the offer that applies to the next renewal.
    public var offerID: String? { offer?.id }
    /// The type of the offer that applies to the next renewal.
    public var offerType: Transaction.OfferType? { offer?.type }
    /// How that offer is paid for, as older apps ask for it.
    public var offerPaymentModeStringRepresentation: String? { offer?.paymentMode?.rawValue }
    /// That offer's period, such as `P1M`, as older apps ask for it.
    public var offerPeriodStringRepresentation: String? { info.offerPeriod }
    /// The code of ``currency``, as apps for iOS 15 ask for it.
    public var currencyCode: String? { info.currency }
    /// The name of ``environment``, as apps for iOS 15 ask for it.
    public var environmentStringRepresentation: String { environment.rawValue }
    /// The id of the customer's copy of the app.
    public var appTransactionID: String { info.appTransactionId ?? "" }
    /// The digest that ties it to this device. It is empty if the store has no signer.
    public var deviceVerification: Data { info.deviceDigest }
    /// The nonce in that digest.
    public var deviceVerificationNonce: UUID { info.deviceNonce }

    /// When the customer began to subscribe, ignoring gaps of under 60 days.
    public var recentSubscriptionStartDate: Date { info.recentSubscriptionStartDate ?? signedDate }

    /// Why the subscription ended.
    public var expirationReason: ExpirationReason? {
      info.expirationIntent.map { ExpirationReason(rawValue: $0.rawValue) }
    }

    /// Where a price rise stands.
    public var priceIncreaseStatus: PriceIncreaseStatus {
      info.priceIncreaseStatus.map { $0 == .pending ? .pending : .agreed } ?? .noIncreasePending
    }

    /// The offer that applies to the next renewal.
    public var offer: Transaction.Offer? {
      Transaction.Offer(
        info.offerType, id: info.offerIdentifier, mode: info.offerDiscountType,
        period: info.offerPeriod)
    }
  }
}
