import ShopbellSimulator
import ShopbellStore

extension Transaction {
  /// A sequence of transactions.
  public typealias Transactions = StoreSequence<VerificationResult<Transaction>>

  /// What is unfinished at launch, and then renewals, approvals, refunds and purchases made
  /// elsewhere. It leaves out what ``Product/purchase(options:)`` returns, and expiry.
  public static var updates: Transactions {
    StoreSequence("Transaction.updates", feed: \.transactions) { $1.result(for: $0) }
  }

  /// The history, newest first. A finished consumable is left out unless it was refunded.
  public static var all: Transactions {
    StoreSequence(query("Transaction.all") { $0.history() })
  }

  /// The history of one product, newest first.
  public static func all(for productID: String) -> Transactions {
    StoreSequence(
      query("Transaction.all(for:)") { $0.history() }
        .filter { $0.unsafePayloadValue.productID == productID })
  }

  /// The transactions that are not yet finished, newest first.
  public static var unfinished: Transactions {
    StoreSequence(query("Transaction.unfinished") { $0.history(onlyUnfinished: true) })
  }

  /// Each non-consumable, each subscription that is active or in grace, and the latest purchase of
  /// each non-renewing product. Nothing refunded is among them.
  public static var currentEntitlements: Transactions {
    StoreSequence(query("Transaction.currentEntitlements") { $0.entitlements() })
  }

  /// The current entitlements to one product.
  public static func currentEntitlements(for productID: String) -> Transactions {
    StoreSequence(query("Transaction.currentEntitlements(for:)") { $0.entitlements(to: productID) })
  }

  /// The transaction that gives access to a product now.
  public nonisolated(nonsending) static func currentEntitlement(for productID: String) async
    -> VerificationResult<Transaction>?
  {
    query("Transaction.currentEntitlement(for:)") { $0.entitlements(to: productID) }.first
  }

  /// The newest transaction for a product, which may be expired, revoked or upgraded.
  public nonisolated(nonsending) static func latest(for productID: String) async
    -> VerificationResult<Transaction>?
  {
    query("Transaction.latest(for:)") { $0.history() }
      .first { $0.unsafePayloadValue.productID == productID }
  }

  private static func query(
    _ call: String, _ body: (StoreKitSession) -> [VerificationResult<Transaction>]
  ) -> [VerificationResult<Transaction>] {
    (try? StoreKitSession.answering(call)).map(body) ?? []
  }
}

extension StoreKitSession {
  func result(for signed: Signed<TransactionInfo>) -> VerificationResult<Transaction> {
    judge(Transaction(signed: signed, origin: Origin(session: self)))
  }

  func history(onlyUnfinished: Bool = false) -> [VerificationResult<Transaction>] {
    let listed = (try? ask { try $0.history() })?.filter { transaction, isFinished in
      let info = transaction.unverifiedPayload
      return !isFinished
        || (!onlyUnfinished && (info.type != .consumable || info.revocationDate != nil))
    }
    return listed?.reversed().map { result(for: $0.transaction) } ?? []
  }

  func entitlements(to productId: String? = nil) -> [VerificationResult<Transaction>] {
    guard let snapshot = try? ask({ try $0.snapshot() }) else { return [] }
    let renewals = snapshot.renewalInfos.map(\.unverifiedPayload)
    var seen: Set<String> = []
    let current = snapshot.transactions.reversed().filter { signed in
      let info = signed.unverifiedPayload
      guard info.type != .consumable else { return false }
      guard let end = info.expiresDate else {
        return info.revocationDate == nil
          && seen.insert(info.type == .nonRenewing ? info.productId : info.transactionId).inserted
      }
      let graceEnd = renewals.first { $0.originalTransactionId == info.originalTransactionId }?
        .gracePeriodExpiresDate
      return seen.insert(info.originalTransactionId).inserted && info.revocationDate == nil
        && max(end, graceEnd ?? end) > simulator.now
    }
    return current.filter { productId == nil || $0.unverifiedPayload.productId == productId }
      .map(result)
  }
}
