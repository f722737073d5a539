import Foundation
import ShopbellStore

/// From rows to Apple's wire form.
extension StoreState {
  static let appAppleId: Int64 = 1_234_567_890

  var environment: StoreEnvironment { signer == nil ? .localTesting : .sandbox }

  /// Ids have 16 digits, as in Apple's sandbox: one for the kind, six of seed, nine that count.
  private func id(kind: Int, _ row: Int) -> Int {
    (kind * 1_000_000 + store.seed) * 1_000_000_000 + row + 1
  }

  func transactionId(_ key: TransactionKey) -> String { String(id(kind: 2, key)) }
  func appTransactionId(_ key: CustomerKey) -> String { String(id(kind: 7, key)) }

  func transactionKey(id text: String) -> TransactionKey? {
    guard let number = Int(text), number > 0, String(number) == text else { return nil }
    let key = number - id(kind: 2, 0)
    return transactions.indices.contains(key) && !transactions[key].isDeleted ? key : nil
  }

  /// Changes made in one simulated instant are a millisecond apart, so that readers can order them.
  func signedDate(for customer: CustomerKey) -> Date {
    let milliseconds = max(now.wireMilliseconds, customers[customer].lastChange)
    return Date(timeIntervalSince1970: Double(milliseconds) / 1000)
  }

  func signed(transaction key: TransactionKey) -> Signed<TransactionInfo> {
    Signed(info(transaction: key), signer: signer)
  }

  func signed(renewalOf key: SubscriptionKey) -> Signed<RenewalInfo> {
    Signed(info(renewalOf: key), signer: signer)
  }

  func info(transaction key: TransactionKey) -> TransactionInfo {
    let record = transactions[key]
    let storefront = storefront(code: record.storefront)
    var info = TransactionInfo(
      transactionId: transactionId(key), productId: record.productId, type: record.type,
      purchaseDate: record.purchaseDate)
    info.bundleId = bundleId
    info.environment = environment
    info.signedDate = signedDate(for: record.owner)
    info.appTransactionId = appTransactionId(record.owner)
    info.appAccountToken = record.appAccountToken
    info.quantity = record.quantity
    info.originalPurchaseDate = record.purchaseDate
    info.expiresDate = record.expiresDate
    info.isUpgraded = record.upgradeRefund != nil
    info.inAppOwnershipType = record.sharedFrom == nil ? .purchased : .familyShared
    info.transactionReason = record.isRenewal ? .renewal : .purchase
    (info.storefront, info.storefrontId) = (record.storefront, storefront.id)
    (info.price, info.currency) = (record.price, storefront.currency)
    if let subscription = record.subscription {
      let first = subscriptions[subscription].first
      info.originalTransactionId = transactionId(first)
      info.originalPurchaseDate = transactions[first].purchaseDate
      info.subscriptionGroupIdentifier = subscriptions[subscription].groupId
      info.webOrderLineItemId = String(id(kind: 3, key))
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

  func info(renewalOf key: SubscriptionKey) -> RenewalInfo {
    let subscription = subscriptions[key]
    let billing = subscription.billing
    var info = RenewalInfo(
      originalTransactionId: transactionId(subscription.first), productId: billing.productId,
      autoRenewStatus: billing.autoRenews ? .on : .off)
    info.environment = environment
    info.signedDate = signedDate(for: subscription.owner)
    info.appTransactionId = appTransactionId(subscription.owner)
    info.appAccountToken = subscription.appAccountToken
    info.autoRenewProductId = billing.nextProductId
    info.renewalDate = transactions[subscription.latest].expiresDate
    info.recentSubscriptionStartDate = subscription.runStart
    info.priceIncreaseStatus = billing.priceRise?.status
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
      info.renewalPrice = offer?.price ?? billing.nextStandardPrice
      info.currency = storefront(of: subscription.owner).currency
      (info.offerType, info.offerIdentifier) = (offer?.type, offer?.id)
      (info.offerDiscountType, info.offerPeriod) = (offer?.mode, offer?.wholeLength?.iso8601)
    }
    let winBackIds = eligibleWinBackOffers(for: subscription).compactMap(\.id)
    info.eligibleWinBackOfferIds = winBackIds.isEmpty ? nil : winBackIds
    return info
  }

  func appTransaction(of customer: CustomerKey) -> Signed<AppTransactionInfo> {
    var info = AppTransactionInfo(bundleId: bundleId, receiptType: environment)
    info.appAppleId = Self.appAppleId
    info.appTransactionId = appTransactionId(customer)
    info.receiptCreationDate = now
    info.originalPurchaseDate = store.startDate
    (info.applicationVersion, info.originalApplicationVersion) = ("1", "1.0")
    info.originalPlatform = "iOS"
    return Signed(info, signer: signer)
  }
}

extension StoreOffer {
  var wholeLength: BillingPeriod? { period?.times(periodCount) }
}
