import ShopbellStore

extension Transaction {
  /// A sequence of transactions.
  public typealias Transactions = StoreSequence<VerificationResult<Transaction>>

  /// What is unfinished at launch, and then renewals, approvals, refunds and purchases made
  /// elsewhere. It leaves out what ``Product/purchase(options:)`` returns, and expiry.
  ///
  /// A device may differ in these details, which Apple does not promise. Updates that come before
  /// the first loop starts go to that loop, newest first, and a later loop gets only what comes
  /// after it starts. A refund made before a launch is not sent again, and shows only in the
  /// queries. An undone refund and an extension are sent, but the old plan of an upgrade is not.
  public static var updates: Transactions {
    StoreSequence("Transaction.updates", of: Signed<TransactionInfo>.self) { $1.result(for: $0) }
  }

  /// The history, newest first. A finished consumable is left out unless it was refunded.
  public static var all: Transactions { query("Transaction.all", .all) }

  /// The history of one product, newest first.
  public static func all(for productID: String) -> Transactions {
    query("Transaction.all(for:)", .all, of: productID)
  }

  /// The transactions that are not yet finished, newest first.
  public static var unfinished: Transactions {
    query("Transaction.unfinished", .unfinished)
  }

  /// Each non-consumable, each subscription that is active or in grace, and the latest purchase of
  /// each non-renewing product. Nothing refunded is among them.
  public static var currentEntitlements: Transactions {
    query("Transaction.currentEntitlements", .currentEntitlements)
  }

  /// The current entitlements to one product.
  public static func currentEntitlements(for productID: String) -> Transactions {
    query("Transaction.currentEntitlements(for:)", .currentEntitlements, of: productID)
  }

  /// The transaction that gives access to a product now.
  public nonisolated(nonsending) static func currentEntitlement(for productID: String) async
    -> VerificationResult<Transaction>?
  {
    await first("Transaction.currentEntitlement(for:)", .currentEntitlements, of: productID)
  }

  /// The newest transaction for a product, which may be expired, revoked or upgraded.
  public nonisolated(nonsending) static func latest(for productID: String) async
    -> VerificationResult<Transaction>?
  {
    await first("Transaction.latest(for:)", .all, of: productID)
  }

  private static func query(_ call: String, _ list: DeviceQuery.List, of productID: String? = nil)
    -> Transactions
  {
    let client = try? StoreKitScope.client(for: call)
    return StoreSequence(
      client?.transactions(in: list, of: productID) ?? [], suspends: client?.suspendsQueries == true
    )
  }

  private nonisolated(nonsending) static func first(
    _ call: String, _ list: DeviceQuery.List, of productID: String
  ) async -> VerificationResult<Transaction>? {
    var found = query(call, list, of: productID).makeAsyncIterator()
    return await found.next(isolation: #isolation)
  }
}
