import ShopbellStore
import Synchronization
import TestSupport

/// A store that says exactly what a test tells it to.
final class ScriptedBackend: StoreBackend {
  let finishedIds = Log<String>()
  private let receivers = Log<@Sendable (StoreUpdate) -> Void>()
  private let held = Mutex(PurchaseSnapshot(transactions: [], renewalInfos: []))

  /// Sets what a snapshot holds.
  func hold(_ transactions: [TransactionInfo], renewals: [RenewalInfo] = []) {
    held.withLock {
      $0 = PurchaseSnapshot(transactions: signed(transactions), renewalInfos: signed(renewals))
    }
  }

  /// Sends one update to the latest connection.
  func push(
    new: [TransactionInfo] = [], revoked: [TransactionInfo] = [], amended: [TransactionInfo] = [],
    renewals: [RenewalInfo] = []
  ) {
    var update = StoreUpdate()
    (update.transactions, update.revocations) = (signed(new), signed(revoked))
    (update.amendments, update.renewalInfos) = (signed(amended), signed(renewals))
    receivers.items.last?(update)
  }

  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) -> CancelToken {
    receivers.append(receive)
    return CancelToken {}
  }

  func finish(transactionId: String) { finishedIds.append(transactionId) }
  func snapshot() -> PurchaseSnapshot { held.withLock { $0 } }
  func products(for ids: [String]) -> [StoreProduct] { [] }
  func restore() -> [Signed<TransactionInfo>] { snapshot().transactions }

  func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) throws -> PurchaseOutcome {
    throw PaymentError(.productUnavailable, "this store sells nothing")
  }

  private func signed<Payload>(_ payloads: [Payload]) -> [Signed<Payload>] {
    payloads.map { Signed($0, signer: nil) }
  }
}
