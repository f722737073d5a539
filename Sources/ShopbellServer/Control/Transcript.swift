import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

/// What one scenario caused, as the JSON of the reply to `POST /shopbell/run`.
///
/// Entries are encoded as they come, so that a long reply never holds up the event loop.
@EventLoop
final class Transcript {
  private static let entryLimit: Int = 100_000

  private let center: EventCenter
  private var notifications = Data()
  private var timeline = Data()
  private var attempts = Data()
  private var entryCount = 0
  private var attemptCount = 0

  init(center: EventCenter) { self.center = center }

  /// Keeps what the store announces during `work`. Other scenarios run only outside it.
  func record(_ work: () throws -> Void) rethrows {
    let entries = Locked<[TimelineEntry]>([])
    let observation = center.observe(TimelineEntry.self) { entry in
      entries.withLock { $0.append(entry) }
    }
    defer {
      observation.cancel()
      for entry in entries.withLock({ $0 }) { add(entry) }
    }
    try work()
  }

  func add(_ attempt: WebhookAttempted) {
    attemptCount += 1
    guard attemptCount <= Self.entryLimit else { return }
    let payload = attempt.notification.unverifiedPayload
    let line: JSONObject = [
      "date": attempt.date.wireMilliseconds, "notificationType": payload.notificationType,
      "notificationUUID": payload.notificationUUID, "result": attempt.result,
      "detail": attempt.detail,
    ]
    attempts += PayloadJSON.encode(line) + Data(",".utf8)
  }

  func json(now: Date, failure: ScenarioError?) -> Data {
    let omitted = entryCount - Self.entryLimit
    let rest: JSONObject = [
      "now": now.wireMilliseconds, "omitted": omitted > 0 ? omitted : nil,
      "error": failure?.description, "line": failure?.problems.first?.line,
      "code": failure?.refusal?.code.rawValue,
    ]
    var json = Data(PayloadJSON.encode(rest).dropLast())
    let lists = [("notifications", notifications), ("timeline", timeline), ("attempts", attempts)]
    for (name, items) in lists {
      json += Data(",\"\(name)\":[".utf8) + items.dropLast() + Data("]".utf8)
    }
    return json + Data("}\n".utf8)
  }

  private func add(_ entry: TimelineEntry) {
    entryCount += 1
    guard entryCount <= Self.entryLimit else { return }
    let line: JSONObject = [
      "date": entry.date.wireMilliseconds, "customer": entry.customer, "summary": entry.summary,
    ]
    timeline += PayloadJSON.encode(line) + Data(",".utf8)
    if let notification = entry.notification {
      notifications += PayloadJSON.encode(notification) + Data(",".utf8)
    }
  }
}
