import Foundation

/// The verified facts about one customer's purchases, and which of them the app has saved.
struct Holdings {
  /// The newest version of each transaction.
  private(set) var transactions: [String: Verified<TransactionInfo>] = [:]
  /// The newest renewal info, by original transaction id.
  private(set) var renewalInfos: [String: RenewalInfo] = [:]
  /// The version of each transaction that is in the app's storage.
  private(set) var saved: [String: Verified<TransactionInfo>] = [:]
  /// Whether the store has said what the customer holds. Until then, absence proves nothing.
  private(set) var isComplete = false
  private var unsavedIds: [String] = []

  var unsaved: [Verified<TransactionInfo>] { unsavedIds.compactMap { transactions[$0] } }

  func isSaved(_ id: String) -> Bool { saved[id] != nil && !unsavedIds.contains(id) }

  /// Takes in a transaction. `isDelivery` says that the store wants it granted and finished.
  mutating func learn(_ incoming: Verified<TransactionInfo>, isDelivery: Bool) {
    let id = incoming.transactionId
    let newest = transactions[id].flatMap { $0.payload.isNewer(than: incoming.payload) ? $0 : nil }
    let transaction = newest ?? incoming
    transactions[id] = transaction

    // A consumable that this app never received was spent elsewhere, and is not granted again.
    let isOurs = isDelivery || transaction.type != .consumable || saved[id] != nil
    let isNews = saved[id]?.payload.hasSameTerms(as: transaction.payload) != true
    if isOurs && isNews && !unsavedIds.contains(id) { unsavedIds.append(id) }
  }

  mutating func learn(_ incoming: RenewalInfo) {
    let known = renewalInfos[incoming.originalTransactionId]
    if known?.signedDate ?? .distantPast <= incoming.signedDate ?? .distantPast {
      renewalInfos[incoming.originalTransactionId] = incoming
    }
  }

  /// Takes the store's word on everything that the store remembers, which consumables are not.
  mutating func replace(with current: [Verified<TransactionInfo>], renewalInfos: [RenewalInfo]) {
    let currentIds = Set(current.map(\.transactionId))
    transactions = transactions.filter { id, transaction in
      transaction.type == .consumable || currentIds.contains(id)
        || (unsavedIds.contains(id) && transaction.type == .autoRenewable)
    }
    self.renewalInfos = [:]
    for transaction in current { learn(transaction, isDelivery: false) }
    for info in renewalInfos { learn(info) }
    isComplete = true
  }

  /// Takes in a grant from the app's storage.
  mutating func load(_ grant: Verified<TransactionInfo>) {
    let id = grant.transactionId
    saved[id] = grant
    if let known = transactions[id] {
      // Either may be newer: another process can save, and a save of ours can fail.
      unsavedIds.removeAll { $0 == id }
      learn(grant.payload.isNewer(than: known.payload) ? grant : known, isDelivery: false)
    } else if !isComplete || grant.type == .consumable {
      transactions[id] = grant
    }
  }

  mutating func markSaved(_ transaction: Verified<TransactionInfo>) {
    saved[transaction.transactionId] = transaction
    unsavedIds.removeAll { $0 == transaction.transactionId }
  }
}

extension TransactionInfo {
  fileprivate func isNewer(than other: TransactionInfo) -> Bool {
    signedDate ?? .distantPast > other.signedDate ?? .distantPast
  }

  /// The store signs a transaction anew at each request, which is no reason to write it again.
  fileprivate func hasSameTerms(as other: TransactionInfo) -> Bool {
    revocationDate == other.revocationDate && expiresDate == other.expiresDate
      && isUpgraded == other.isUpgraded
  }
}
