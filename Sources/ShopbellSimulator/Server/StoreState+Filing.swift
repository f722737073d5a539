import Foundation
import ShopbellStore

/// Filing what the rules have done, in the same commit, for a server to send and to list.
extension StoreState {
  mutating func fileChanges() {
    guard var log = server.take() else { return }
    defer { server = log }
    for key in transactions.changed { log.touch(key) }
    if log.modifications.count < transactions.count { log.touch(transactions.count - 1) }
    for entry in outbox.entries {
      guard let issued = entry.notification else { continue }
      let key = log.notifications.append(
        NotificationRecord(
          date: issued.date, customer: issued.customer.flatMap { customerKeys[$0] },
          summary: entry.summary, signed: issued.signed))
      var dispatch = DispatchRecord(rank: key, requestId: exchange(&log.requestId, with: nil))
      if log.sendsWebhooks { plan(&dispatch, for: key, issued: issued.date) }
      _ = log.dispatches.append(dispatch)
      releaseHeld(in: &log)
    }
    releaseHeld(in: &log)
  }

  /// Owes one more attempt now, and a fresh round of retries if that fails.
  mutating func resendWebhook(about name: String?, uuid: UUID?) throws {
    let customer = try name.map { try self.customer($0) }
    note("a notification is sent again", about: customer)
    guard var log = server.take() else { return }
    defer { server = log }
    guard log.sendsWebhooks else {
      throw ActionError(.notApplicable, "the server has no webhook to send to")
    }
    let wanted = uuid?.word
    let found = log.notifications.indices.last { key in
      (customer == nil || log.notifications[key].customer == customer)
        && (wanted == nil
          || log.notifications[key].signed.unverifiedPayload.notificationUUID == wanted)
    }
    guard let key = found else { throw ActionError(.notFound, "there is no such notification") }
    store.heldNotifications?.removeAll { $0 == key }
    (log.dispatches[key].isDropped, log.dispatches[key].failures) = (false, 0)
    if log.claimed.contains(key) {
      log.dispatches[key].extraCopies += 1
    } else {
      log.dispatches[key].due = now
    }
  }

  private mutating func plan(
    _ dispatch: inout DispatchRecord, for key: NotificationKey, issued: Date
  ) {
    var faults = serverConditions
    func meets(_ count: inout Int) -> Bool { exchange(&count, with: max(0, count - 1)) > 0 }
    dispatch.extraCopies = meets(&faults.duplicates) ? 1 : 0
    dispatch.isDropped = meets(&faults.drops)
    dispatch.due = meets(&faults.delays) ? issued + faults.delayLength : issued
    if meets(&faults.holds) {
      dispatch.due = nil
      store.heldNotifications = (store.heldNotifications ?? []) + [key]
    }
    serverConditions = faults
  }

  /// Once no more are to be held, those that were go out, last first.
  private mutating func releaseHeld(in log: inout ServerLog) {
    guard serverConditions.holds == 0, let held = store.heldNotifications.take() else { return }
    for (key, rank) in zip(held, held.reversed()) {
      (log.dispatches[key].due, log.dispatches[key].rank) = (now, rank)
    }
  }
}
