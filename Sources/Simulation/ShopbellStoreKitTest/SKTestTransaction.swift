import Foundation
import ShopbellSimulator
import ShopbellStore

/// A purchase as the test store knew it when ``SKTestSession/allTransactions()`` was called.
public final class SKTestTransaction: NSObject, Sendable {
  /// The id to give to the session. That of a purchase is its `Transaction.id`.
  public let identifier: UInt
  /// The id of the first purchase, which its renewals share.
  public let originalTransactionIdentifier: UInt
  /// What was bought.
  public let productIdentifier: String
  /// Whether it was purchased, failed, or waits for approval.
  public let state: SKPaymentTransactionState
  /// When it was charged, or tried.
  public let purchaseDate: Date
  /// When it was refunded.
  public let cancelDate: Date?
  /// When a subscription's period ends.
  public let expirationDate: Date?
  /// Whether its subscription renews.
  public let autoRenewingEnabled: Bool
  /// Whether it was interrupted, or its renewal failed, and that is yet to be resolved.
  public let hasPurchaseIssue: Bool
  /// Whether a higher price waits for the customer's consent.
  public let isPendingPriceIncreaseConsent: Bool

  /// Whether it waits for a parent's approval.
  public var pendingAskToBuyConfirmation: Bool { state == .deferred }

  init(_ info: TransactionInfo, in account: CustomerAccount) {
    let subscription = account.subscriptions.first {
      $0.transaction.unverifiedPayload.originalTransactionId == info.originalTransactionId
    }
    let renewal = subscription?.renewalInfo.unverifiedPayload
    let isLatest = subscription?.transaction.unverifiedPayload.transactionId == info.transactionId
    identifier = UInt(info.transactionId) ?? 0
    originalTransactionIdentifier = UInt(info.originalTransactionId) ?? 0
    (productIdentifier, state, purchaseDate) = (info.productId, .purchased, info.purchaseDate)
    (cancelDate, expirationDate) = (info.revocationDate, info.expiresDate)
    autoRenewingEnabled = renewal?.autoRenewStatus == .on
    hasPurchaseIssue = isLatest && renewal?.isInBillingRetryPeriod == true
    isPendingPriceIncreaseConsent =
      isLatest && autoRenewingEnabled && renewal?.priceIncreaseStatus == .pending
  }

  init(_ attempt: PurchaseAttempts.Attempt) {
    (identifier, originalTransactionIdentifier) = (attempt.id, attempt.id)
    (productIdentifier, purchaseDate) = (attempt.productId, attempt.date)
    state = attempt.state == .awaitingApproval ? .deferred : .failed
    hasPurchaseIssue = attempt.state == .interrupted
    (cancelDate, expirationDate) = (nil, nil)
    (autoRenewingEnabled, isPendingPriceIncreaseConsent) = (false, false)
  }
}
