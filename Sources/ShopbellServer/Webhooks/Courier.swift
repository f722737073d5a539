import Foundation
import ShopbellSimulator
import ShopbellStore

/// Makes the webhook attempts that the store owes.
///
/// Whoever causes attempts claims them all and makes them one after the other. So a scenario's
/// notifications arrive in order, and a slow handler delays only the scenario that it is slow for.
@EventLoop
final class Courier {
  /// It is short because the scenario that waits may have come from the very handler it waits for.
  private static let patience: Duration = .seconds(2)

  private let desk: ServerDesk
  private let client: HTTPClient?
  private let backgroundEnded = Signal()
  private var isBusyInBackground = false
  private(set) var isStopped: Bool = false

  init(desk: ServerDesk, options: ServerOptions) throws {
    self.desk = desk
    client = try options.webhook.map {
      try HTTPClient(url: $0, timeout: options.webhookTimeout, trustedRoots: options.webhookRoots)
    }
  }

  var destination: String? { client?.displayURL }

  /// Returns once no attempt is due that somebody else has not claimed.
  func deliverDue(transcript: Transcript? = nil) async throws {
    guard let client else { return }
    while !isStopped, case let claims = try desk.claimDueAttempts(), !claims.isEmpty {
      var unmade = claims[...]
      defer { desk.release(unmade) }
      while !isStopped, let claim = unmade.first {
        let attempt = await attempt(claim, with: client)
        try desk.record(attempt, for: claim)
        unmade.removeFirst()
        let event = WebhookAttempted(
          date: attempt.date, customer: claim.notification.customer,
          notification: claim.notification.signed, detail: attempt.detail, result: attempt.result)
        transcript?.add(event)
        desk.simulator.center.post(event, from: desk.simulator)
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

  private func attempt(_ claim: AttemptClaim, with client: HTTPClient) async -> SendAttempt {
    guard !claim.isDropped else {
      return SendAttempt(date: claim.date, result: .noResponse, detail: "dropped on purpose")
    }
    do {
      let status = try await client.post(
        json: PayloadJSON.encode(["signedPayload": claim.notification.signed.jws]),
        headers: [("Shopbell-Now", String(claim.date.wireMilliseconds))]
      ).status
      let result: SendAttempt.Result = (200...206).contains(status) ? .success : .unsuccessfulStatus
      return SendAttempt(date: claim.date, result: result, detail: "HTTP \(status)")
    } catch {
      return SendAttempt(date: claim.date, result: error.result, detail: error.description)
    }
  }
}
