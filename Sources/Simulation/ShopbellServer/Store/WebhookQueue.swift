import Foundation
import ShopbellSimulator

/// One try at delivering a notification.
struct SendAttempt: Codable, Sendable {
  /// Apple's names for how an attempt ends.
  enum Result: String, Codable, Sendable {
    case success = "SUCCESS"
    case timedOut = "TIMED_OUT"
    case tlsIssue = "TLS_ISSUE"
    case noResponse = "NO_RESPONSE"
    case socketIssue = "SOCKET_ISSUE"
    case invalidResponse = "INVALID_RESPONSE"
    case prematureClose = "PREMATURE_CLOSE"
    case unsuccessfulStatus = "UNSUCCESSFUL_HTTP_RESPONSE_CODE"
  }

  let date: Date
  let result: Result
  /// The result, for people.
  let detail: String
  /// The start of the body that the handler answered with, unless that was empty.
  var reply: String?
}

/// Which webhook attempts are owed and when, and the faults that actions have asked of a server.
final class WebhookQueue {
  /// How far the sending of the notification with the same index has come.
  struct Dispatch: KeyedRow, Sendable {
    static var kind: RecordKind { .dispatch }

    /// When the next attempt is owed.
    var due: Date?
    /// Orders the attempts that are due at the same time.
    var rank: Int
    var attempts: [SendAttempt] = []
    var failures: Int = 0
    /// How many more times to send it once it has been delivered.
    var extraCopies: Int = 0
    var isDropped: Bool = false
    /// What is odd about the next attempt.
    var quirk: ServerAction.Quirk?
    /// The id of the API request that caused it, by which a repeat of that request is known.
    var requestId: String?
  }

  private struct Faults: Codable, Equatable {
    // How many of the next notifications each fault meets.
    var duplicates: Int = 0
    var drops: Int = 0
    var holds: Int = 0
    var delays: Int = 0
    var delayLength: TimeInterval = 0
    var quirks: Int?
    var quirk: ServerAction.Quirk?
    /// The notifications that are held back, to be sent in reverse.
    var held: [NotificationKey] = []

    var apiFault: ServerAction.APIFault?
    /// How many more calls get that fault. With nil, all do.
    var faultyCalls: Int?
    var isCertificateRevoked: Bool?
  }

  /// Production waits these hours after a failed attempt, and then gives up.
  private static let retryHours: [Double] = [1, 12, 24, 48, 72]

  /// Without a webhook, nothing is ever owed.
  let hasWebhook: Bool
  private let rows: RowTable<Dispatch>
  private let storedFaults: SingleRow<Faults>
  private var schedule = Schedule<Dispatch>()
  /// The attempts that this process is making.
  private var claimed: Set<RowKey<Dispatch>> = []

  init(hasWebhook: Bool, _ journal: Journal) {
    self.hasWebhook = hasWebhook
    (rows, storedFaults) = (RowTable(journal), SingleRow(.serverFaults, Faults(), journal))
    rows.didChange = { [unowned self] key, row, exists in
      if !exists { claimed.remove(key) }
      if !claimed.contains(key) { schedule.set(key, due: exists ? row.due : nil) }
    }
  }

  var count: Int { rows.count }
  /// When the next attempt that nobody has claimed is due.
  var nextAttempt: Date? { hasWebhook ? schedule.earliest()?.date : nil }

  subscript(key: NotificationKey) -> Dispatch { rows[RowKey(key.index)] }

  func isHeld(_ key: NotificationKey) -> Bool { faults.held.contains(key) }

  /// Plans the first attempt at a new notification, which meets any fault that is set.
  func add(_ key: NotificationKey, issued: Date, requestId: String?) {
    var dispatch = Dispatch(rank: key.index, requestId: requestId)
    if hasWebhook {
      func meets(_ count: inout Int) -> Bool { exchange(&count, with: max(0, count - 1)) > 0 }
      dispatch.extraCopies = meets(&faults.duplicates) ? 1 : 0
      dispatch.isDropped = meets(&faults.drops)
      dispatch.due = meets(&faults.delays) ? issued + faults.delayLength : issued
      if let left = faults.quirks {
        (dispatch.quirk, faults.quirks) = (faults.quirk, left > 1 ? left - 1 : nil)
      }
      if meets(&faults.holds) {
        dispatch.due = nil
        faults.held.append(key)
      }
    }
    rows.append(dispatch)
  }

  /// Once no more are to be held, those that were go out, last first.
  func releaseHeld(at now: Date) {
    guard faults.holds == 0, !faults.held.isEmpty else { return }
    let held = exchange(&faults.held, with: [])
    for (key, rank) in zip(held, held.reversed()) {
      rows.update(RowKey(key.index)) { ($0.due, $0.rank) = (now, rank.index) }
    }
  }

  func setFault(_ action: ServerAction) {
    switch action {
    case .quirk(let quirk, let count):
      (faults.quirk, faults.quirks) = (quirk, count)
      if quirk == .atOnce { faults.holds = count }
    case .duplicate(let count): faults.duplicates = count
    case .drop(let count): faults.drops = count
    case .reorder(let count): faults.holds = count
    case .delay(let span, let count):
      (faults.delays, faults.delayLength) = (count, span.shortestLength)
    case .normalWebhooks:
      (faults.duplicates, faults.drops, faults.holds, faults.delays) = (0, 0, 0, 0)
      faults.quirks = nil
    case .api(let fault, let calls): (faults.apiFault, faults.faultyCalls) = (fault, calls)
    case .certificate(let isRevoked): faults.isCertificateRevoked = isRevoked ? true : nil
    case .resend: break
    }
  }

  var isCertificateRevoked: Bool { faults.isCertificateRevoked == true }

  /// What is left of each fault.
  var armedFaults: [ServerAction] {
    let counted: [(left: Int, fault: (Int) -> ServerAction)] = [
      (faults.duplicates, ServerAction.duplicate), (faults.drops, ServerAction.drop),
      (faults.quirk == .atOnce && faults.quirks != nil ? 0 : faults.holds, ServerAction.reorder),
      (faults.delays, { [faults] in .delay(TimeSpan(exactly: faults.delayLength), count: $0) }),
    ]
    var armed = counted.filter { $0.left > 0 }.map { $0.fault($0.left) }
    if let quirk = faults.quirk, let left = faults.quirks {
      armed.append(.quirk(quirk, count: left))
    }
    if let fault = faults.apiFault { armed.append(.api(fault, calls: faults.faultyCalls)) }
    if isCertificateRevoked { armed.append(.certificate(isRevoked: true)) }
    return armed
  }

  /// The fault that the next API call meets, which is then used up.
  func takeAPIFault(where isMet: (ServerAction.APIFault) -> Bool) -> ServerAction.APIFault? {
    guard let fault = faults.apiFault, isMet(fault) else { return nil }
    if let left = faults.faultyCalls {
      setFault(left > 1 ? .api(fault, calls: left - 1) : .api(nil, calls: nil))
    }
    return fault
  }

  /// Owes one more attempt now, and a fresh round of retries if that fails.
  func resend(_ key: NotificationKey, at now: Date) {
    faults.held.removeAll { $0 == key }
    let isUnderWay = claimed.contains(RowKey(key.index))
    rows.update(RowKey(key.index)) {
      ($0.isDropped, $0.failures) = (false, 0)
      if isUnderWay { $0.extraCopies += 1 } else { $0.due = now }
    }
  }

  /// Takes the attempts that are due off the schedule, in the order in which to make them.
  func claim(dueBy now: Date) -> [NotificationKey] {
    var due: [(date: Date, rank: Int, index: Int)] = []
    while let next = schedule.earliest(), next.date <= now {
      schedule.set(next.key, due: nil)
      claimed.insert(next.key)
      due.append((next.date, rows[next.key].rank, next.key.index))
    }
    return due.sorted(by: <).map { NotificationKey($0.index) }
  }

  /// Ends a claim, and owes a retry if the attempt failed.
  func record(_ attempt: SendAttempt, of key: NotificationKey) {
    claimed.remove(RowKey(key.index))
    rows.update(RowKey(key.index)) { row in
      row.attempts += [attempt]
      row.due = nil
      if row.quirk != .unknownFields { row.quirk = nil }
      if attempt.result != .success {
        let wait = Self.retryHours.dropFirst(row.failures).first
        (row.due, row.failures) = (wait.map { attempt.date + $0 * 3600 }, row.failures + 1)
      } else if row.extraCopies > 0 {
        (row.due, row.failures, row.extraCopies) = (attempt.date, 0, row.extraCopies - 1)
      }
    }
  }

  /// Ends a claim whose attempt is still owed.
  func release(_ key: NotificationKey) {
    claimed.remove(RowKey(key.index))
    schedule.set(RowKey(key.index), due: self[key].due)
  }

  /// It writes only a real change, because each write is a commit to the ledger.
  private var faults: Faults {
    get { storedFaults.value }
    set { if newValue != storedFaults.value { storedFaults.value = newValue } }
  }
}
