import Foundation
import ShopbellStore

extension UnlockedProducts {
  /// Works out what an app receipt unlocks. It shows no grace period, and nothing that happened
  /// after it was made.
  ///
  /// - Parameters:
  ///   - receipt: The customer's latest receipt.
  ///   - now: The time by which to judge what has ended.
  ///   - nonRenewingDurations: How long each non-renewing product lasts.
  public init(
    receipt: VerifiedReceipt, at now: Date = Date(),
    nonRenewingDurations: [String: BillingPeriod] = [:]
  ) {
    let transactions = receipt.purchases.map { purchase in
      // With no type and no end, a purchase is like a non-renewing one: only the app knows more.
      let type = purchase.type ?? (purchase.expiresDate == nil ? .nonRenewing : .autoRenewable)
      var transaction = TransactionInfo(
        transactionId: purchase.transactionId, productId: purchase.productId, type: type,
        purchaseDate: purchase.purchaseDate)
      transaction.originalTransactionId = purchase.originalTransactionId ?? purchase.transactionId
      transaction.quantity = purchase.quantity
      transaction.expiresDate = purchase.expiresDate
      transaction.revocationDate = purchase.cancellationDate
      transaction.webOrderLineItemId = purchase.webOrderLineItemId
      return transaction
    }
    self.init(
      distinct: transactions, renewalInfos: [:], at: now, nonRenewingDurations: nonRenewingDurations
    )
  }
}
