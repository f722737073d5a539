import Foundation
import ShopbellStore

// Copies of rows as they stood at one moment, from which a payload can be made at any later one.
// Making one is half the cost of a renewal, and most notifications are never read.

/// Who says it, and when.
struct PayloadStamp: Sendable {
  let bundleId: String
  let environment: StoreEnvironment
  let ids: IdScheme
  let signedDate: Date
}

struct TransactionSnapshot: Sendable {
  let stamp: PayloadStamp
  let key: TransactionKey
  let firstIssue: TransactionKey
  let record: TransactionRecord
  let storefront: StorefrontInfo
  let subscription: (groupId: String, first: TransactionKey, start: Date)?

  var info: TransactionInfo {
    var info = TransactionInfo(
      transactionId: stamp.ids.transactionId(key), productId: record.productId, type: record.type,
      purchaseDate: record.purchaseDate)
    (info.bundleId, info.environment) = (stamp.bundleId, stamp.environment)
    info.signedDate = stamp.signedDate
    info.appTransactionId = stamp.ids.appTransactionId(record.owner)
    info.appAccountToken = record.appAccountToken
    info.quantity = record.quantity
    info.originalPurchaseDate = subscription?.start ?? record.purchaseDate
    info.expiresDate = record.expiresDate
    info.isUpgraded = record.upgradeRefund != nil
    info.inAppOwnershipType = record.sharedFrom == nil ? .purchased : .familyShared
    info.transactionReason = record.isRenewal ? .renewal : .purchase
    (info.storefront, info.storefrontId) = (record.storefront, storefront.id)
    (info.price, info.currency) = (record.price, storefront.currency)
    if let subscription {
      info.originalTransactionId = stamp.ids.transactionId(subscription.first)
      info.subscriptionGroupIdentifier = subscription.groupId
      info.webOrderLineItemId = stamp.ids.lineItemId(firstIssue)
    }
    if let offer = record.offer {
      (info.offerType, info.offerIdentifier) = (offer.type, offer.id)
      (info.offerDiscountType, info.offerPeriod) = (offer.mode, offer.wholeLength?.iso8601)
    }
    if let revocation = record.revocation {
      (info.revocationDate, info.revocationReason) = (revocation.date, revocation.reason)
      info.revocationType = revocation.type
      if revocation.type != .familyRevoke { info.revocationPercentage = revocation.percent * 1000 }
    }
    return info
  }
}

struct RenewalSnapshot: Sendable {
  let stamp: PayloadStamp
  let subscription: Subscription
  let renewalDate: Date?
  let currency: String
  let winBackIds: [String]

  var info: RenewalInfo {
    let billing = subscription.billing
    var info = RenewalInfo(
      originalTransactionId: stamp.ids.transactionId(subscription.first),
      productId: billing.productId, autoRenewStatus: billing.autoRenews ? .on : .off)
    (info.environment, info.signedDate) = (stamp.environment, stamp.signedDate)
    info.appTransactionId = stamp.ids.appTransactionId(subscription.owner)
    info.appAccountToken = subscription.appAccountToken
    info.autoRenewProductId = billing.nextProductId
    info.renewalDate = renewalDate
    info.recentSubscriptionStartDate = subscription.runStart
    info.priceIncreaseStatus = billing.priceRise?.status
    info.eligibleWinBackOfferIds = winBackIds.isEmpty ? nil : winBackIds
    switch billing.phase {
    case .active, .revoked: break
    case .grace(let end):
      (info.isInBillingRetryPeriod, info.expirationIntent) = (true, .billingError)
      info.gracePeriodExpiresDate = end
    case .retry: (info.isInBillingRetryPeriod, info.expirationIntent) = (true, .billingError)
    case .expired(let reason):
      (info.isInBillingRetryPeriod, info.expirationIntent) = (false, reason)
    }
    if billing.autoRenews {
      let offer = billing.nextOffer
      (info.renewalPrice, info.currency) = (offer?.price ?? billing.nextStandardPrice, currency)
      (info.offerType, info.offerIdentifier) = (offer?.type, offer?.id)
      (info.offerDiscountType, info.offerPeriod) = (offer?.mode, offer?.wholeLength?.iso8601)
    }
    return info
  }
}
