/// The transactions in a payment queue, and the moves between their states.
struct QueueEntries {
  private(set) var all: [PaymentTransaction] = []
  private var lastId = 0

  mutating func begin(_ payment: Payment) -> PaymentTransaction {
    // A declined request sends nothing, so asking again is the only sign that it is over.
    all.removeAll { $0.state == .deferred && $0.payment.productId == payment.productId }
    return append(payment, .purchasing, signed: nil)
  }

  mutating func replace(_ entry: PaymentTransaction) {
    if let index = all.firstIndex(where: { $0.id == entry.id }) { all[index] = entry }
  }

  /// Takes in a pushed transaction. It may repeat an entry, or be the approval that one awaits.
  mutating func receive(_ signed: Signed<TransactionInfo>) -> PaymentTransaction {
    let info = signed.unverifiedPayload
    let repeated = all.firstIndex { $0.purchasedId == info.transactionId }
    let approved = all.firstIndex {
      $0.state == .deferred && $0.payment.productId == info.productId
        && info.transactionReason != .renewal
    }
    guard let index = repeated ?? approved else { return append(signed, as: .purchased) }
    (all[index].state, all[index].signed) = (.purchased, signed)
    return all[index]
  }

  mutating func append(_ signed: Signed<TransactionInfo>, as state: PaymentTransaction.State)
    -> PaymentTransaction
  {
    let info = signed.unverifiedPayload
    let payment = Payment(
      productId: info.productId, quantity: info.quantity, appAccountToken: info.appAccountToken)
    return append(payment, state, signed: signed)
  }

  /// The entry as it stands now, if it is still here and in a state that can be finished.
  func finishable(_ entry: PaymentTransaction) -> PaymentTransaction? {
    all.first { $0.id == entry.id && $0.state == entry.state }
      .flatMap { $0.state == .purchasing || $0.state == .deferred ? nil : $0 }
  }

  mutating func remove(where isFinished: (PaymentTransaction) -> Bool) -> [PaymentTransaction] {
    defer { all.removeAll(where: isFinished) }
    return all.filter(isFinished)
  }

  private mutating func append(
    _ payment: Payment, _ state: PaymentTransaction.State, signed: Signed<TransactionInfo>?
  ) -> PaymentTransaction {
    lastId += 1
    let entry = PaymentTransaction(id: lastId, payment: payment, state: state, signed: signed)
    all.append(entry)
    return entry
  }
}
