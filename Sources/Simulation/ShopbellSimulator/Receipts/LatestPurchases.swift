import Foundation
import ShopbellStore

/// What `verifyReceipt` tells of a customer's present, read at one moment.
package struct LatestPurchases: Sendable {
  /// A subscription's next renewal, with what only `verifyReceipt` tells about it.
  package struct Renewal: Sendable {
    package let info: RenewalInfo
    package let graceEnd: Date?
    package let wasAskedForConsent: Bool
  }

  /// A receipt made now.
  package let receipt: AppReceipt
  /// The transactions in that receipt, oldest first.
  package let transactions: [TransactionInfo]
  /// Apple leaves out a subscription that was cancelled in grace.
  package let renewals: [Renewal]

  package init(of name: String, in simulator: StoreSimulator) throws {
    self = try simulator.read(name) { LatestPurchases(of: $1, in: $0) }
  }

  private init(of customer: CustomerKey, in store: StoreRules) {
    receipt = store.accounts.receipt(of: customer)
    let ids = Set(receipt.purchases.map(\.transactionId))
    transactions = store.accounts.transactions(of: customer).map(store.accounts.info)
      .filter { ids.contains($0.transactionId) }
    renewals = store.state.subscriptions.keys(of: customer).compactMap { key in
      let billing = store.state.subscriptions[key].billing
      guard billing.wasCancelledInGrace != true else { return nil }
      // Older ledgers hold only what the renewal info shows.
      let info = store.payloads.renewalInfo(key).info
      return Renewal(
        info: info, graceEnd: billing.graceEnd ?? info.gracePeriodExpiresDate,
        wasAskedForConsent: billing.priceRise?.needsConsent
          ?? (info.priceIncreaseStatus == .pending))
    }
  }
}
