import ShopbellSimulator
import ShopbellStore
import Synchronization

/// Stands between one launch of an app and its device, to crash it and to disturb deliveries.
final class FaultyBackend: StoreBackend {
  private typealias Receiver = @Sendable (StoreUpdate) -> Void

  /// A purchase that reached the store. It has no outcome if the store refused.
  struct Attempt {
    let payment: Payment
    let outcome: PurchaseOutcome?

    /// What a store with no app must sell to end up the same, or nil if the attempt did nothing.
    func sale(after before: CustomerAccount) -> Payment? {
      guard let outcome else { return nil }
      if case .purchased(let signed) = outcome {
        let info = signed.unverifiedPayload
        let isOld = before.transactions.contains { $0.transactionId == info.transactionId }
        let mayChangePlan = info.type == .autoRenewable && before.access.contains(info.productId)
        if isOld && !mayChangePlan { return nil }
      }
      return payment
    }
  }

  private struct State {
    var receivers: [(id: Int, receive: Receiver)] = []
    var lastReceiverId = 0
    var held: [(receiverId: Int, update: StoreUpdate)] = []
    var lastDelivered: Signed<TransactionInfo>?
    var attempt: Attempt?
  }

  private let device: SimulatedDevice
  private let process: AppProcess
  private let abilities: AppAbilities
  private let state = Mutex(State())

  init(device: SimulatedDevice, process: AppProcess, abilities: AppAbilities) {
    (self.device, self.process, self.abilities) = (device, process, abilities)
  }

  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) throws -> CancelToken {
    try process.pass()
    let id = state.withLock { state in
      state.lastReceiverId += 1
      state.receivers.append((state.lastReceiverId, receive))
      return state.lastReceiverId
    }
    let connection = try device.connect { [weak self] in self?.arrive($0, for: id) }
    return CancelToken { [self] in
      connection.cancel()
      state.withLock { $0.receivers.removeAll { $0.id == id } }
    }
  }

  func products(for ids: [String]) throws -> [StoreProduct] {
    try process.pass()
    return try device.products(for: ids)
  }

  func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    try process.pass()
    state.withLock { $0.attempt = Attempt(payment: payment, outcome: nil) }
    let outcome = try await device.purchase(payment, shouldContinue: shouldContinue)
    state.withLock { state in
      state.attempt = Attempt(payment: payment, outcome: outcome)
      if case .purchased(let transaction) = outcome { state.lastDelivered = transaction }
    }
    try process.pass(.afterCharge)
    if case .purchased = outcome,
      process.faults.state.withLock({ exchange(&$0.echoesResult, with: false) })
    {
      _ = duplicateLastDelivery()
    }
    return outcome
  }

  func finish(transactionId: String) throws {
    try process.pass(.beforeFinish)
    try device.finish(transactionId: transactionId)
    try process.pass(.afterFinish)
  }

  func restore() throws -> [Signed<TransactionInfo>] {
    try process.pass()
    return try device.restore()
  }

  func snapshot() throws -> PurchaseSnapshot {
    try process.pass()
    return try device.snapshot()
  }

  func takeAttempt() -> Attempt? { state.withLock { $0.attempt.take() } }

  /// Sends the last transaction again. Answers false if there has been none.
  func duplicateLastDelivery() -> Bool {
    guard let last = state.withLock({ $0.lastDelivered }) else { return false }
    var update = StoreUpdate()
    update.transactions = [last]
    push(delayed(update))
    return true
  }

  /// Sends an update that the store did not.
  func push(_ update: StoreUpdate) {
    for receiver in state.withLock({ $0.receivers }) { arrive(update, for: receiver.id) }
  }

  /// Delivers the newest update that was held back, and answers false if there is none.
  func deliverNewestHeld() -> Bool {
    guard var newest = state.withLock({ $0.held.popLast() }) else { return false }
    newest.update.transactions.reverse()
    deliver(delayed(newest.update), to: newest.receiverId)
    return true
  }

  /// A backend of a payment queue may deliver an old version of a transaction. StoreKit does not:
  /// however late it is, it gives the transaction as it now stands.
  private func delayed(_ update: StoreUpdate) -> StoreUpdate {
    guard abilities.hasOwnProcess, let history = try? device.history() else { return update }
    func current(_ old: Signed<TransactionInfo>) -> Signed<TransactionInfo>? {
      history.lazy.map(\.transaction).first {
        $0.unverifiedPayload.transactionId == old.unverifiedPayload.transactionId
      }
    }
    var update = update
    update.transactions = update.transactions.compactMap(current)
    update.amendments = update.amendments.compactMap(current)
    update.revocations = update.revocations.compactMap(current).filter(\.isRevoked)
    return update
  }

  private func arrive(_ update: StoreUpdate, for id: Int) {
    if process.faults.state.withLock({ $0.holdsDeliveries }) {
      state.withLock { $0.held.append((id, update)) }
    } else {
      deliver(update, to: id)
    }
  }

  private func deliver(_ update: StoreUpdate, to id: Int) {
    guard process.isAlive else { return }
    let receiver = state.withLock { state in
      state.lastDelivered = update.transactions.last ?? state.lastDelivered
      return state.receivers.first { $0.id == id }
    }
    var update = update
    // A StoreKit 1 transaction does not show its refund, so word of that must follow it.
    if abilities.usesStoreKit1 { update.revocations += update.transactions.filter(\.isRevoked) }
    receiver?.receive(update)
  }
}

extension Signed<TransactionInfo> {
  var isRevoked: Bool { unverifiedPayload.revocationDate != nil }
}
