import Foundation
import ShopbellReceipts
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
  /// More would overflow the shortest listen queue in common use, Python's, and wait a second.
  private static let connectionsAtOnce: Int = 6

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
      while !isStopped, !unmade.isEmpty {
        let together = unmade.prefix(Self.connectionsAtOnce).prefix { $0.dispatch.quirk == .atOnce }
        let batch = together.isEmpty ? unmade.prefix(1) : together
        let payloads = try batch.compactMap(payload)
        guard payloads.count == batch.count else { break }
        let copies = together.isEmpty ? 1 : Self.connectionsAtOnce / together.count
        let attempts = zip(batch, payloads).map { claim, signed in
          (0..<copies).map { _ in Task { await attempt(claim, sending: signed.jws, with: client) } }
        }
        for (claim, (signed, tasks)) in zip(batch, zip(payloads, attempts)) {
          var results: [SendAttempt] = []
          for task in tasks { results.append(await task.value) }
          let attempt = results.first { $0.result == .success } ?? results[0]
          try notifications.record(attempt, of: claim)
          unmade.removeFirst()
          announce(attempt, of: claim, signed: signed, to: transcript)
        }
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

  /// Nil if the store was wiped meanwhile.
  private func payload(of claim: ListedNotification) throws -> Signed<ServerNotification>? {
    guard let signed = try notifications.signedUnlessWiped(claim) else { return nil }
    guard claim.dispatch.quirk == .unknownFields, let signer = notifications.simulator.signer else {
      return signed
    }
    let editor = JWSEditor { members in
      members["futureField"] = .object(["values": .array([.integer(1), .string("two")])])
    } sign: { json, _ in
      signer.sign(json: json)
    }
    return try Signed(jws: editor.edited(signed.jws))
  }

  private func announce(
    _ attempt: SendAttempt, of claim: ListedNotification, signed: Signed<ServerNotification>,
    to transcript: Transcript?
  ) {
    let event = WebhookAttempted(
      date: attempt.date, customer: claim.customer, notification: signed, detail: attempt.detail,
      result: attempt.result)
    transcript?.add(event)
    notifications.simulator.center.post(event, from: notifications.simulator)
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
      let reply = try await client.post(
        json: PayloadJSON.encode(["signedPayload": jws]),
        headers: [("Shopbell-Now", String(date.wireMilliseconds))]
      )
      let status = reply.status
      guard claim.dispatch.quirk != .loseReply else {
        return SendAttempt(date: date, result: .timedOut, detail: "the reply was lost on purpose")
      }
      let result: SendAttempt.Result = (200...206).contains(status) ? .success : .unsuccessfulStatus
      return SendAttempt(
        date: date, result: result, detail: "HTTP \(status)", reply: reply.body.excerpt)
    } catch {
      return SendAttempt(date: date, result: error.result, detail: error.description)
    }
  }
}
