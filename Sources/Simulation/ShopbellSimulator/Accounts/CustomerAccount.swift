import ShopbellStore

/// The store's truth about one customer, at one moment.
public struct CustomerAccount: Sendable {
  /// The customer's name in actions.
  public let name: String
  /// Apple's id for the customer's copy of the app.
  public let appTransactionId: String
  /// Where the customer buys.
  public let storefront: StorefrontInfo
  /// The locale of their product names and prices.
  public let locale: String
  /// Whether they may make payments.
  public let canMakePayments: Bool
  /// Whether their purchases wait for approval.
  public let asksToBuy: Bool
  /// Whether their renewals fail.
  public let isBillingFailing: Bool
  /// The products that they may use, sorted. The store keeps no end for a non-renewing one.
  public let access: [String]
  /// Every transaction, oldest first.
  public let transactions: [TransactionInfo]
  /// The ids of the transactions that the app has not finished.
  public let unfinishedIds: [String]
  /// The ids of the transactions whose refund is asked for and not yet decided.
  public let refundRequestIds: [String]
  /// Each subscription that they have or have had, shared ones included.
  public let subscriptions: [SubscriptionSummary]
  /// The purchases that wait for a parent's approval.
  public let awaitingApproval: [Payment]
  /// The purchases that were interrupted and wait for `resolve`.
  public let interrupted: [Payment]
  /// The sum of the prices of all their transactions, whatever the currency.
  public let charged: Money
  /// The sum of their refunds, those for upgrades included and reversed ones left out.
  public let refunded: Money
  /// The customers whom they share purchases with.
  public let family: [String]
}

/// Where one subscription stands.
public struct SubscriptionSummary: Sendable, Hashable, Codable {
  /// Whether it is active, in grace, in retry, expired or revoked.
  public let state: SubscriptionState
  /// Its latest transaction.
  public let transaction: Signed<TransactionInfo>
  /// What happens at its next renewal.
  public let renewalInfo: Signed<RenewalInfo>
}
