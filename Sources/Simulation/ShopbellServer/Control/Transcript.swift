import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

/// What one scenario caused, for the reply to `POST /shopbell/run`.
@EventLoop
final class Transcript {
  /// An attempt as the reply lists it. The event itself would keep 11 KB of JWS alive.
  private struct Attempt: Encodable {
    let date: Int64
    let notificationType: NotificationType
    let notificationUUID: String
    let result: SendAttempt.Result
    let detail: String
  }

  /// A timeline entry as the reply lists it, likewise.
  private struct Entry: Encodable {
    let date: Int64
    let customer: String?
    let summary: String
  }

  /// Makes its payload only while it is encoded.
  private struct Notification: Encodable {
    let issued: IssuedNotification

    func encode(to encoder: any Encoder) throws { try issued.unread.encode(to: encoder) }
  }

  private static let entryLimit: Int = 100_000
  /// The most changes that one request may make. Each holds about 2 KB for as long as the store runs.
  private static let changeLimit: Int = 500_000

  private let center: EventCenter
  private var entries: [Entry] = []
  private var notifications: [Notification] = []
  private var attempts: [Attempt] = []
  private var omitted = 0
  private var cancellation: (task: Task<Void, any Error>, entryCount: Int)?

  init(center: EventCenter) { self.center = center }

  var changesLeft: Int { Self.changeLimit - entries.count - omitted }

  /// Keeps what the store announces during `work`. Other scenarios run only outside it.
  func record<Value>(_ work: () throws -> Value) throws -> Value {
    guard changesLeft >= 0 else {
      throw ActionError(
        .limitReached, "one request may make 500,000 changes; send the rest in another")
    }
    let announced = Locked<[TimelineEntry]>([])
    let observation = center.observe(TimelineEntry.self) { entry in
      announced.withLock { $0.append(entry) }
    }
    defer {
      observation.cancel()
      let (new, room) = (announced.withLock { $0 }, Self.entryLimit - entries.count)
      for entry in new.prefix(room) {
        entries.append(
          Entry(date: entry.date.wireMilliseconds, customer: entry.customer, summary: entry.summary)
        )
        if let issued = entry.notification {
          notifications.append(Notification(issued: issued.unread))
        }
      }
      omitted += max(0, new.count - room)
      cancelIfDue()
    }
    return try work()
  }

  func add(_ attempt: WebhookAttempted) {
    guard attempts.count < Self.entryLimit else { return }
    let payload = attempt.notification.unverifiedPayload
    attempts.append(
      Attempt(
        date: attempt.date.wireMilliseconds, notificationType: payload.notificationType,
        notificationUUID: payload.notificationUUID, result: attempt.result, detail: attempt.detail))
  }

  /// Cancels a task as soon as there are more than so many entries.
  func cancel(_ task: Task<Void, any Error>, after entryCount: Int) {
    cancellation = (task, entryCount)
    cancelIfDue()
  }

  /// A long reply takes seconds to encode, so that happens off the event loop.
  @concurrent
  nonisolated func json(now: Date, failure: ScenarioError?) async -> Data {
    let (timeline, notifications, attempts, omitted) = await takeAll()
    let reply: JSONObject = [
      "now": now.wireMilliseconds, "omitted": omitted > 0 ? omitted : nil,
      "error": failure?.description, "line": failure?.problems.first?.line,
      "code": failure?.refusal?.code.rawValue, "timeline": timeline, "attempts": attempts,
      "notifications": notifications,
    ]
    return PayloadJSON.encode(reply) + "\n".utf8
  }

  private func takeAll() -> ([Entry], [Notification], [Attempt], omitted: Int) {
    (
      exchange(&entries, with: []), exchange(&notifications, with: []),
      exchange(&attempts, with: []), omitted
    )
  }

  private func cancelIfDue() {
    if let cancellation, entries.count > cancellation.entryCount { cancellation.task.cancel() }
  }
}
