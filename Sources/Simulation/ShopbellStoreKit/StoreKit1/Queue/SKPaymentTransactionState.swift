/// How far a StoreKit 1 payment has come.
@nonexhaustive(warn) public enum SKPaymentTransactionState: Int, Sendable {
  /// The store is working on it.
  case purchasing
  /// The customer has paid. Grant it, and then finish it.
  case purchased
  /// Nothing was charged, and the transaction's `error` says why. Finish it.
  case failed
  /// An earlier purchase, given again by a restore. Grant it, and then finish it.
  case restored
  /// It waits for somebody's approval, which may never come.
  case deferred
}
