/// What a customer holds at one moment.
public struct PurchaseSnapshot: Sendable, Hashable, Codable {
  /// Each non-consumable and non-renewing purchase, the latest transaction of each subscription,
  /// and every transaction that has ever been revoked.
  public var transactions: [Signed<TransactionInfo>]
  /// The renewal state of each subscription.
  public var renewalInfos: [Signed<RenewalInfo>]

  /// Makes a snapshot.
  public init(transactions: [Signed<TransactionInfo>], renewalInfos: [Signed<RenewalInfo>]) {
    self.transactions = transactions
    self.renewalInfos = renewalInfos
  }
}
