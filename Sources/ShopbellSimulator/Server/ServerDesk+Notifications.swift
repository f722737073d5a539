import Foundation
import ShopbellStore

/// A notification in the history, with the attempts to deliver it.
package struct FiledNotification: Sendable {
  /// Its place among all the store's notifications, from 0.
  package let position: Int
  package let date: Date
  package let customer: String?
  package let summary: String
  package let signed: Signed<ServerNotification>
  package let attempts: [SendAttempt]
  package let nextAttempt: Date?
  /// Whether it waits to be sent out of order.
  package let isHeld: Bool
}

/// The sole right to make one attempt, until it is recorded or released.
package struct AttemptClaim: Sendable {
  package let notification: FiledNotification
  /// When the attempt fell due, which is the time to record, wherever the clock has gone since.
  package let date: Date
  /// Whether an action asked for it to be lost.
  package let isDropped: Bool
}

extension ServerDesk {
  package typealias Page = (items: [FiledNotification], hasMore: Bool)

  /// Notifications of one customer, or with nil all, oldest first.
  package func notifications(
    of customer: String?, during dates: ClosedRange<Date>, after position: Int, limit: Int,
    where isWanted: (FiledNotification) -> Bool
  ) throws -> Page {
    try readLog { state, log in
      let keys = state.keys(of: customer, in: log).lazy
        .filter { $0 > position && dates.contains(log.notifications[$0].date) }
      return Self.page(of: keys.map { state.filed($0, in: log) }, limit: limit, where: isWanted)
    } ?? ([], false)
  }

  /// Notifications of one customer, or with nil all, newest first.
  package func latestNotifications(of customer: String?, before position: Int, limit: Int) throws
    -> Page
  {
    try readLog { state, log in
      let keys = state.keys(of: customer, in: log).reversed().lazy.filter { $0 < position }
      return Self.page(of: keys.map { state.filed($0, in: log) }, limit: limit) { _ in true }
    } ?? ([], false)
  }

  /// The latest match among the notifications that concern no one customer.
  package func latestStoreNotification(where isWanted: (ServerNotification) -> Bool) throws
    -> FiledNotification?
  {
    try readLog { state, log in
      log.byCustomer[nil]?.last { isWanted(log.notifications[$0].signed.unverifiedPayload) }
        .map { state.filed($0, in: log) }
    }
  }

  package func claimDueAttempts() throws -> [AttemptClaim] {
    try simulator.transact { state in
      let now = state.now
      guard let keys = state.server?.claim(dueBy: now), let log = state.server else { return [] }
      return keys.map { key in
        AttemptClaim(
          notification: state.filed(key, in: log), date: log.dispatches[key].due ?? now,
          isDropped: log.dispatches[key].isDropped)
      }
    }
  }

  /// Ends a claim, and owes a retry if the attempt failed.
  package func record(_ attempt: SendAttempt, for claim: AttemptClaim) throws {
    try simulator.transact { state in
      state.server?.dispatches[claim.notification.position].record(attempt)
      state.server?.release(claim.notification.position)
    }
  }

  /// Ends claims whose attempts are still owed.
  package func release(_ claims: some Sequence<AttemptClaim>) {
    simulator.changeUnstored { state in
      for claim in claims { state.server?.release(claim.notification.position) }
    }
  }

  private func readLog<Value: Sendable>(_ body: (StoreState, ServerLog) -> Value?) throws -> Value?
  {
    try simulator.transact { state in state.server.flatMap { body(state, $0) } }
  }

  private static func page(
    of all: some Sequence<FiledNotification>, limit: Int,
    where isWanted: (FiledNotification) -> Bool
  ) -> Page {
    var items: [FiledNotification] = []
    for filed in all where isWanted(filed) {
      guard items.count < limit else { return (items, true) }
      items.append(filed)
    }
    return (items, false)
  }
}

extension StoreState {
  fileprivate func keys(of name: String?, in log: ServerLog) -> [NotificationKey] {
    guard let name else { return Array(log.notifications.indices) }
    return customerKeys[name].flatMap { log.byCustomer[$0] } ?? []
  }

  fileprivate func filed(_ key: NotificationKey, in log: ServerLog) -> FiledNotification {
    let (record, dispatch) = (log.notifications[key], log.dispatches[key])
    return FiledNotification(
      position: key, date: record.date, customer: record.customer.map(name),
      summary: record.summary, signed: record.signed, attempts: dispatch.attempts,
      nextAttempt: dispatch.due, isHeld: store.heldNotifications?.contains(key) == true)
  }
}
