import Foundation

/// What a device keeps for StoreKit 1 from one launch of an app to the next.
package struct DeviceRecords: Sendable, Hashable, Codable {
  /// The transactions that only this device knows and that are unfinished, oldest first.
  package var transactions: [LocalTransaction] = []
  package var failureCount: Int = 0
  package var restoreCount: Int = 0

  package init() {}

  /// A failed or restored transaction. It must be finished, though the store has no record of it.
  package struct LocalTransaction: Sendable, Hashable, Codable {
    package enum Outcome: Sendable, Hashable, Codable {
      case failed(PaymentError)
      case restored(AppReceipt.Purchase)
    }

    package let id: String
    package let payment: Payment
    package let outcome: Outcome

    package init(id: String, payment: Payment, outcome: Outcome) {
      self.id = id
      self.payment = payment
      self.outcome = outcome
    }
  }

  /// What an app can have its device do to the records, or to the receipt.
  package enum Change: Sendable, Codable {
    case addFailure(Payment, PaymentError)
    /// Adds a new transaction for each finished one that can be restored.
    case restore(applicationUsername: String?)
    case finish(id: String)
    /// Takes the receipt that comes with a transaction, which cannot be refused.
    case updateReceipt
    /// Asks the store for a receipt.
    case refreshReceipt(isVolumePurchase: Bool, isExpired: Bool)
  }
}
