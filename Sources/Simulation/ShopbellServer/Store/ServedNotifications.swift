import Foundation
import ShopbellSimulator
import ShopbellStore

/// A notification in the history, with the attempts to deliver it.
struct ListedNotification: Sendable {
  let key: NotificationKey
  /// The key holds only until the store's count of wipes is another.
  let wipeCount: Int
  let date: Date
  let customer: String?
  let summary: String
  let type: NotificationType?
  let subtype: NotificationSubtype?
  let dispatch: WebhookQueue.Dispatch
  /// Whether it waits to be sent out of order.
  let isHeld: Bool

  /// Its place among all the store's notifications, from 0.
  var position: Int { key.index }
  var isDelivered: Bool { dispatch.attempts.contains { $0.result == .success } }
}

/// A store's notifications, to list and to send. It touches `records` only under the store's lock.
struct ServedNotifications: @unchecked Sendable {
  typealias Page = (items: [ListedNotification], hasMore: Bool)

  let simulator: StoreSimulator
  private let records: ServerRecords

  init(simulator: StoreSimulator, records: ServerRecords) {
    (self.simulator, self.records) = (simulator, records)
  }

  var count: Int { simulator.withUnstoredState { _ in records.history.count } }

  /// Those of one customer, or with nil all, that come after a position in the order asked for.
  func page(
    of customer: String?, newestFirst: Bool = false, after position: Int? = nil, limit: Int,
    where isWanted: (ListedNotification) -> Bool = { _ in true }
  ) throws -> Page {
    try simulator.transact { store in
      let own = customer.map { store.customers.find($0).map(records.history.keys(about:)) ?? [] }
      let count = own?.count ?? records.history.count
      var items: [ListedNotification] = []
      for step in 0..<count {
        let place = newestFirst ? count - 1 - step : step
        let key = own?[place] ?? NotificationKey(place)
        if let position, newestFirst ? key.index >= position : key.index <= position { continue }
        let listed = list(key, from: store)
        guard isWanted(listed) else { continue }
        guard items.count < limit else { return (items, true) }
        items.append(listed)
      }
      return (items, false)
    }
  }

  /// The latest match among the notifications of a type that concern no one customer.
  func latest(_ type: NotificationType, where isWanted: (ServerNotification) -> Bool) throws
    -> ListedNotification?
  {
    try simulator.transact { store in
      let found = try records.history.keys(about: nil).last {
        try records.history[$0].type == type && isWanted(signed($0).unverifiedPayload)
      }
      return found.map { list($0, from: store) }
    }
  }

  func signed(_ listed: ListedNotification) throws -> Signed<ServerNotification> {
    guard let signed = try signedUnlessWiped(listed) else {
      throw ActionError(.notFound, "the store was wiped meanwhile")
    }
    return signed
  }

  func signedUnlessWiped(_ listed: ListedNotification) throws -> Signed<ServerNotification>? {
    try simulator.transact { $0.wipeCount == listed.wipeCount ? try signed(listed.key) : nil }
  }

  /// When the next attempt that nobody has claimed is due.
  var nextAttempt: Date? { simulator.withUnstoredState { _ in records.webhooks.nextAttempt } }

  /// Takes the sole right to make each attempt that is due, until it is recorded or released.
  func claimDueAttempts() throws -> [ListedNotification] {
    try simulator.transact { store in
      records.webhooks.claim(dueBy: store.now).map { list($0, from: store) }
    }
  }

  func record(_ attempt: SendAttempt, of claimed: ListedNotification) throws {
    try simulator.transact { store in
      if store.wipeCount == claimed.wipeCount { records.webhooks.record(attempt, of: claimed.key) }
    }
  }

  func release(_ claimed: some Sequence<ListedNotification>) {
    simulator.withUnstoredState { store in
      for listed in claimed where listed.wipeCount == store.wipeCount {
        records.webhooks.release(listed.key)
      }
    }
  }

  private func signed(_ key: NotificationKey) throws -> Signed<ServerNotification> {
    try Signed(jws: records.history.jws(of: key))
  }

  private func list(_ key: NotificationKey, from store: StoreRules) -> ListedNotification {
    let row = records.history[key]
    return ListedNotification(
      key: key, wipeCount: store.wipeCount, date: row.date,
      customer: row.customer.map(store.customers.name),
      summary: row.summary,
      type: row.type, subtype: row.subtype, dispatch: records.webhooks[key],
      isHeld: records.webhooks.isHeld(key))
  }
}
