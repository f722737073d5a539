import Foundation

/// What a store keeps only when a server stands in front of it.
struct ServerLog {
  /// Without a webhook, notifications are filed and nothing is owed.
  let sendsWebhooks: Bool

  var notifications: Table<NotificationRecord> = Table()
  var dispatches: Table<DispatchRecord> = Table()
  /// For each transaction, its place in the order of last modification, from 1.
  var modifications: Table<Int> = Table()

  // These follow from the rows, or belong to this process, and so are not stored.
  private(set) var byCustomer: [CustomerKey?: [NotificationKey]] = [:]
  private(set) var claimed: Set<NotificationKey> = []
  /// The API request that the next notification to be filed comes from.
  var requestId: String?
  private var schedule: Schedule = Schedule()
  private var lastModification: Int = 0

  init(sendsWebhooks: Bool) { self.sendsWebhooks = sendsWebhooks }

  /// Moves a transaction to the end of the order. Any that a store without a server has added to
  /// the ledger take their places first.
  mutating func touch(_ key: TransactionKey) {
    while modifications.count < key { touch(modifications.count) }
    lastModification += 1
    if key < modifications.count {
      modifications[key] = lastModification
    } else {
      _ = modifications.append(lastModification)
    }
  }

  func modification(of key: TransactionKey) -> Int {
    key < modifications.count
      ? modifications[key] : lastModification + 1 + key - modifications.count
  }

  /// When the next attempt that nobody has claimed is due.
  mutating func nextAttempt() -> Date? { sendsWebhooks ? schedule.earliest()?.date : nil }

  /// Takes the attempts that are due off the schedule, in the order in which to make them.
  mutating func claim(dueBy now: Date) -> [NotificationKey] {
    var due: [(time: TimeInterval, rank: Int, key: NotificationKey)] = []
    while let next = schedule.earliest(), next.date <= now {
      schedule.set(next.row, due: nil)
      claimed.insert(next.row)
      due.append((next.time, dispatches[next.row].rank, next.row))
    }
    return due.sorted(by: <).map(\.key)
  }

  mutating func release(_ key: NotificationKey) {
    claimed.remove(key)
    reschedule([key])
  }

  mutating func commit() {
    for key in notifications.added {
      byCustomer[notifications[key].customer, default: []].append(key)
    }
    for key in modifications.changed {
      lastModification = max(lastModification, modifications[key])
    }
    reschedule(dispatches.changed)
    notifications.commit()
    dispatches.commit()
    modifications.commit()
  }

  mutating func rollBack() {
    let changed = dispatches.changed
    requestId = nil
    notifications.rollBack()
    dispatches.rollBack()
    modifications.rollBack()
    reschedule(changed)
  }

  private mutating func reschedule(_ keys: [NotificationKey]) {
    for key in keys where !claimed.contains(key) {
      schedule.set(key, due: key < dispatches.count ? dispatches[key].due : nil)
    }
  }
}
