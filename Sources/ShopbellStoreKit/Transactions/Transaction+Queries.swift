import ShopbellStore

extension Transaction {
  /// A sequence of transactions.
  public typealias Transactions = StoreSequence<VerificationResult<Transaction>>

  /// What is unfinished at launch, and then renewals, approvals, refunds and purchases made
  /// elsewhere. It leaves out what ``Product/purchase(options:)`` returns, and expiry.
  public static var updates: Transactions {
    StoreSequence("Transaction.updates", of: Signed<TransactionInfo>.self) { $1.result(for: $0) }
  }

  /// The history, newest first. A finished consumable is left out unless it was refunded.
  public static var all: Transactions { StoreSequence(query("Transaction.all", .all)) }

  /// The history of one product, newest first.
  public static func all(for productID: String) -> Transactions {
    StoreSequence(query("Transaction.all(for:)", .all, of: productID))
  }

  /// The transactions that are not yet finished, newest first.
  public static var unfinished: Transactions {
    StoreSequence(query("Transaction.unfinished", .unfinished))
  }

  /// Each non-consumable, each subscription that is active or in grace, and the latest purchase of
  /// each non-renewing product. Nothing refunded is among them.
  public static var currentEntitlements: Transactions {
    StoreSequence(query("Transaction.currentEntitlements", .currentEntitlements))
  }

  /// The current entitlements to one product.
  public static func currentEntitlements(for productID: String) -> Transactions {
    StoreSequence(
      query("Transaction.currentEntitlements(for:)", .currentEntitlements, of: productID))
  }

  /// The transaction that gives access to a product now.
  public nonisolated(nonsending) static func currentEntitlement(for productID: String) async
    -> VerificationResult<Transaction>?
  {
    query("Transaction.currentEntitlement(for:)", .currentEntitlements, of: productID).first
  }

  /// The newest transaction for a product, which may be expired, revoked or upgraded.
  public nonisolated(nonsending) static func latest(for productID: String) async
    -> VerificationResult<Transaction>?
  {
    query("Transaction.latest(for:)", .all, of: productID).first
  }

  private static func query(_ call: String, _ list: DeviceQuery.List, of productID: String? = nil)
    -> [VerificationResult<Transaction>]
  {
    (try? StoreKitScope.client(for: call))?.transactions(in: list, of: productID) ?? []
  }
}
