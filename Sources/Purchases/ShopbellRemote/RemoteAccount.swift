import ShopbellStore

/// The server's truth about one customer, for a test to compare with. Nothing in it is signed.
public struct RemoteAccount: Sendable, Hashable, Decodable {
  /// The products that they may use, sorted.
  public let access: [String]
  /// Whether their purchases wait for approval.
  public let asksToBuy: Bool
  /// Whether their renewals fail.
  public let isBillingFailing: Bool
  /// The purchases that wait for a parent's approval.
  public let awaitingApproval: [Payment]
  /// Every transaction, oldest first.
  public let transactions: [TransactionInfo]
  /// The ids of the transactions that the app has not finished.
  public let unfinishedIds: [String]
  /// The ids of the transactions whose refund is asked for and not yet decided.
  public let refundRequestIds: [String]
  /// The renewal state of each subscription that they have or have had.
  public let renewalInfos: [RenewalInfo]
}
