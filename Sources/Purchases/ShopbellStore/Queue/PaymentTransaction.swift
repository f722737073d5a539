/// An entry in the payment queue: a payment, and how far it has come.
public struct PaymentTransaction: Sendable, Hashable, Identifiable {
  /// How far a payment has come.
  public enum State: Sendable, Hashable {
    /// The store is working on it.
    case purchasing
    /// The customer has paid. Verify it, grant it, and then finish it.
    case purchased
    /// Nothing was charged, and ``PaymentTransaction/error`` says why. Finish it.
    case failed
    /// An earlier purchase, given again by a restore, with its original transaction in
    /// ``PaymentTransaction/signed``. Treat it like a purchased one.
    case restored
    /// It waits for somebody's approval, which may never come. A decline sends nothing, so let the
    /// customer ask again.
    case deferred
  }

  /// Identifies the entry as its state changes, within one queue. The store's id is in ``signed``.
  public let id: Int
  /// What was asked for.
  public let payment: Payment
  /// How far the payment has come.
  public internal(set) var state: State
  /// The store's record, once purchased or restored. Verify it before you grant anything.
  public internal(set) var signed: Signed<TransactionInfo>?
  /// Why the payment failed.
  public internal(set) var error: PaymentError?
  /// The number by which a StoreKit 1 payment knows its entry in the queue's events.
  package internal(set) var paymentNumber: Int?

  /// The id to finish it by at the store. Several deliveries of one purchase share it.
  package var purchasedId: String? {
    state == .purchased ? signed?.unverifiedPayload.transactionId : nil
  }
}
