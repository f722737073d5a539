import Foundation
import ShopbellSimulator
import ShopbellStore

/// Makes the webhook attempts that the store owes.
///
/// Whoever causes attempts claims them all and makes them one after the other. So a scenario's
/// notifications arrive in order, and a slow handler delays only the scenario that it is slow for.
@EventLoop
final class WebhookSender {
  /// It is short because the scenario that waits may have come from the very handler it waits for.
  private static let patience: Duration = .seconds(2)

  private let notifications: ServedNotifications
  private let client: HTTPClient?
  private let backgroundEnded = Signal()
  private var isBusyInBackground = false
  private(set) var isStopped: Bool = false

  init(store: ServedStore, options: ServerOptions) throws {
    notifications = store.notifications
    client = try options.webhook.map {
      try HTTPClient(url: $0, timeout: options.webhookTimeout, trustedRoots: options.webhookRoots)
    }
  }

  var destination: String? { client?.displayURL }

  /// Returns once no attempt is due that somebody else has not claimed.
  func deliverDue(transcript: Transcript? = nil) async throws {
    guard let client else { return }
    while !isStopped, case let claims = try await claimDueAttempts(), !claims.isEmpty {
      var unmade = claims[...]
      defer { notifications.release(unmade) }
      while !isStopped, let claim = unmade.first {
        guard let signed = try notifications.signedUnlessWiped(claim) else { break }
        let attempt = await attempt(claim, sending: signed.jws, with: client)
        try notifications.record(attempt, of: claim)
        unmade.removeFirst()
        let event = WebhookAttempted(
          date: attempt.date, customer: claim.customer,
          notification: signed, detail: attempt.detail, result: attempt.result)
        transcript?.add(event)
        notifications.simulator.center.post(event, from: notifications.simulator)
      }
    }
  }

  /// Delivers what no scenario caused: an app's purchase, an API call, a running clock, a restart.
  func deliverInBackground() {
    guard client != nil, !isBusyInBackground else { return }
    isBusyInBackground = true
    Task {
      // If the ledger fails, the attempts stay owed, and the next request reports the failure.
      try? await deliverDue()
      isBusyInBackground = false
      backgroundEnded.fire()
    }
  }

  func letBackgroundFinish() async {
    await backgroundEnded.wait(atMost: Self.patience) { !isBusyInBackground }
  }

  func stop() { isStopped = true }

  /// A handler must find all the changes of an instant, so an advance first gets to finish one.
  private func claimDueAttempts() async throws -> [ListedNotification] {
    while notifications.simulator.isWithinInstant { await Task.yield() }
    return try notifications.claimDueAttempts()
  }

  private func attempt(_ claim: ListedNotification, sending jws: String, with client: HTTPClient)
    async -> SendAttempt
  {
    // An attempt is recorded at the time that it fell due, wherever the clock has gone since.
    let date = claim.dispatch.due ?? notifications.simulator.now
    guard !claim.dispatch.isDropped else {
      return SendAttempt(date: date, result: .noResponse, detail: "dropped on purpose")
    }
    do {
      let status = try await client.post(
        json: PayloadJSON.encode(["signedPayload": jws]),
        headers: [("Shopbell-Now", String(date.wireMilliseconds))]
      ).status
      let result: SendAttempt.Result = (200...206).contains(status) ? .success : .unsuccessfulStatus
      return SendAttempt(date: date, result: result, detail: "HTTP \(status)")
    } catch {
      return SendAttempt(date: date, result: error.result, detail: error.description)
    }
  }
}
