import Foundation
import ShopbellSimulator
import ShopbellStore

/// What a store keeps only when a server stands in front of it. Use it under the store's lock.
final class ServerRecords: StoreAttachment {
  /// A transaction's place in the order of last modification, from 1.
  private struct Modification: KeyedRow, RawRepresentable {
    static var kind: RecordKind { .modification }

    let rawValue: Int
  }

  let journal: Journal = Journal()
  let history: NotificationHistory
  let webhooks: WebhookQueue
  /// The API request that the next notification comes from.
  var requestId: String?

  private let modifications: RowTable<Modification>
  private let answersOnlineChecks: Bool
  private var lastModification = 0

  init(options: ServerOptions, answersOnlineChecks: Bool) {
    self.answersOnlineChecks = answersOnlineChecks
    let hasWebhook = options.webhook != nil
    history = NotificationHistory(
      signsAtOnce: hasWebhook || options.ledger != nil, journal)
    webhooks = WebhookQueue(hasWebhook: hasWebhook, journal)
    modifications = RowTable(journal)
    modifications.didChange = { [unowned self] _, row, _ in
      lastModification = max(lastModification, row.rawValue)
    }
  }

  /// Transactions that a store with no server has just added come last.
  func modification(of key: TransactionKey) -> Int {
    let unplaced = key.index - modifications.count
    return unplaced < 0
      ? modifications[RowKey(key.index)].rawValue : lastModification + 1 + unplaced
  }

  func perform(_ action: ServerAction, about customer: CustomerKey?, at now: Date) throws {
    if case .certificate(isRevoked: true) = action, !answersOnlineChecks {
      throw ActionError(.notApplicable, StoreServer.oldKeysAdvice)
    }
    guard case .resend(_, let uuid) = action else { return webhooks.setFault(action) }
    guard webhooks.hasWebhook else {
      throw ActionError(.notApplicable, "the server has no webhook to send to")
    }
    let isWanted = { [history] (key: NotificationKey) in
      uuid.map { history.mentions($0, key) } != false
    }
    let found =
      customer == nil
      ? history.keys.last(where: isWanted) : history.keys(about: customer).last(where: isWanted)
    guard let found else { throw ActionError(.notFound, "there is no such notification") }
    webhooks.resend(found, at: now)
  }

  func record(_ entries: [TimelineEntry], transactions: [TransactionKey], of store: StoreRules)
    throws
  {
    guard history.count == webhooks.count else { throw ActionError.missingRecords }
    for key in transactions { touch(key.index) }
    if modifications.count < store.accounts.transactionCount {
      touch(store.accounts.transactionCount - 1)
    }
    for entry in entries {
      guard let issued = entry.notification else { continue }
      let customer = issued.customer.flatMap(store.customers.find)
      let key = try history.add(issued, about: customer, summary: entry.summary)
      webhooks.add(key, issued: issued.date, requestId: requestId.take())
      webhooks.releaseHeld(at: store.now)
    }
    webhooks.releaseHeld(at: store.now)
  }

  /// Moves a transaction to the end of the order. Any before it that have no place take one first.
  private func touch(_ index: Int) {
    while modifications.count < index { touch(modifications.count) }
    let next = Modification(rawValue: lastModification + 1)
    if index < modifications.count {
      modifications.update(RowKey(index)) { $0 = next }
    } else {
      modifications.append(next)
    }
  }
}
