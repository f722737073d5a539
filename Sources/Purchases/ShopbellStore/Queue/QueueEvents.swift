import ShopbellEvents

/// Transactions joined a payment queue or changed state.
public struct TransactionsUpdated: Event {
  /// The transactions, in the order that the store gave them.
  public let transactions: [PaymentTransaction]
  /// Whether the store sent them unasked, and not in answer to a purchase or a restore.
  package var arePushed: Bool = false

  /// Names each product and its state, as in "TransactionsUpdated: coins purchased".
  public var traceLabel: String {
    let changes = transactions.map { "\($0.payment.productId) \($0.state)" }
    return "TransactionsUpdated: " + changes.joined(separator: ", ")
  }
}

/// Finished transactions left a payment queue.
public struct TransactionsRemoved: Event {
  /// The transactions.
  public let transactions: [PaymentTransaction]
}

/// Purchases were refunded or are no longer shared.
public struct TransactionsRevoked: Event {
  /// The transactions under their first ids, now with a revocation date.
  public let transactions: [Signed<TransactionInfo>]

  /// The products concerned. The customer may still own one through another transaction.
  public var productIds: [String] { transactions.map(\.unverifiedPayload.productId) }
}

/// Earlier purchases changed in a way that needs no finishing.
public struct PurchasesAmended: Event {
  /// Transactions that were upgraded, extended or cut short, or whose refund was undone.
  public let transactions: [Signed<TransactionInfo>]
  /// The new renewal state of subscriptions.
  public let renewalInfos: [Signed<RenewalInfo>]
  /// Whether more has changed than this event tells.
  public let needsSnapshot: Bool
  package let context: StoreUpdate.Context?
}

/// A restore has delivered all its transactions.
public struct RestoreFinished: Event {}

/// A restore failed. It takes nothing away.
public struct RestoreFailed: Event {
  /// The cause.
  public let error: PaymentError
}

/// The customer moved to another storefront, so products and prices may differ.
public struct StorefrontChanged: Event {
  /// The new storefront.
  public let storefront: StorefrontInfo
}

/// Work that nobody was awaiting failed: connecting, finishing, verifying or granting.
///
/// Nothing is lost. A transaction that was not granted stays unfinished, and is tried again with
/// the store's next news or by ``Entitlements/refresh()``.
public struct StoreWorkFailed: Event {
  /// What was being done, such as "finish transaction 2000000000000001".
  public let work: String
  /// The cause.
  public let error: any Error
}
