import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

/// What one scenario caused, for the reply to `POST /shopbell/run`.
@EventLoop
final class Transcript {
  private static let entryLimit: Int = 100_000

  private let center: EventCenter
  private var entries: [TimelineEntry] = []
  private var attempts: [WebhookAttempted] = []
  private var omitted = 0
  private var cancellation: (task: Task<Void, any Error>, entryCount: Int)?

  init(center: EventCenter) { self.center = center }

  /// Keeps what the store announces during `work`. Other scenarios run only outside it.
  func record(_ work: () throws -> Void) rethrows {
    let announced = Locked<[TimelineEntry]>([])
    let observation = center.observe(TimelineEntry.self) { entry in
      announced.withLock { $0.append(entry) }
    }
    defer {
      observation.cancel()
      let (new, room) = (announced.withLock { $0 }, Self.entryLimit - entries.count)
      entries += new.prefix(room)
      omitted += max(0, new.count - room)
      cancelIfDue()
    }
    try work()
  }

  func add(_ attempt: WebhookAttempted) {
    if attempts.count < Self.entryLimit { attempts.append(attempt) }
  }

  /// Cancels a task as soon as there are more than so many entries.
  func cancel(_ task: Task<Void, any Error>, after entryCount: Int) {
    cancellation = (task, entryCount)
    cancelIfDue()
  }

  /// A long reply takes seconds to encode, so that happens off the event loop.
  @concurrent
  nonisolated func json(now: Date, failure: ScenarioError?) async -> Data {
    let (entries, attempts, omitted) = await takeAll()
    let timeline = entries.map { entry -> JSONObject in
      ["date": entry.date.wireMilliseconds, "customer": entry.customer, "summary": entry.summary]
    }
    let attemptRows = attempts.map { attempt -> JSONObject in
      let payload = attempt.notification.unverifiedPayload
      return [
        "date": attempt.date.wireMilliseconds, "notificationType": payload.notificationType,
        "notificationUUID": payload.notificationUUID, "result": attempt.result,
        "detail": attempt.detail,
      ]
    }
    let reply: JSONObject = [
      "now": now.wireMilliseconds, "omitted": omitted > 0 ? omitted : nil,
      "error": failure?.description, "line": failure?.problems.first?.line,
      "code": failure?.refusal?.code.rawValue, "timeline": timeline, "attempts": attemptRows,
      "notifications": entries.compactMap(\.notification),
    ]
    return PayloadJSON.encode(reply) + "\n".utf8
  }

  private func takeAll() -> ([TimelineEntry], [WebhookAttempted], omitted: Int) {
    (exchange(&entries, with: []), exchange(&attempts, with: []), omitted)
  }

  private func cancelIfDue() {
    if let cancellation, entries.count > cancellation.entryCount { cancellation.task.cancel() }
  }
}
