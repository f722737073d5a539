import Foundation
import ShopbellSimulator
import ShopbellStore

/// Test notifications and notification history.
extension ServerAPI {
  private static let historyLength: TimeInterval = 180 * 86_400
  private static let attemptLimit: Int = 6

  func sendTestNotification() throws -> HTTPResponse {
    guard hasWebhook else {
      throw APIError(4_040_007, "The store has no notification URL; start it with --webhook.")
    }
    try store.simulator.perform(.testNotification)
    let sent = try store.notifications.latest(.test) { _ in true }.map(store.notifications.signed)
    return .json(["testNotificationToken": sent.map { Self.token(of: $0.unverifiedPayload) }])
  }

  func testNotificationStatus(_ call: Call) throws -> HTTPResponse {
    guard UUID(uuidString: String(call.id.prefix { $0 != "_" })) != nil else {
      throw APIError(4_000_020, "That is not a test notification token.")
    }
    let sent = try store.notifications.latest(.test) { Self.token(of: $0) == call.id }
    guard let sent, !sent.dispatch.attempts.isEmpty else {
      throw APIError(4_040_008, "That test notification is unknown, or has not been sent yet.")
    }
    return .json(try item(sent))
  }

  func notificationHistory(_ call: Call) throws -> HTTPResponse {
    let fields = try Fields(call.request)
    let (start, end) = (
      try fields.date("startDate", 4_000_015), try fields.date("endDate", 4_000_016)
    )
    guard start < end else { throw APIError(4_000_013, "startDate must be before endDate.") }
    let now = store.simulator.now
    guard start >= now - Self.historyLength else {
      throw APIError(
        4_000_012, "History reaches back 180 days from the simulated time, \(now.iso8601Text).")
    }
    guard !fields.has("transactionId") || !fields.has("notificationType") else {
      throw APIError(4_000_019, "Give transactionId or notificationType, and not both.")
    }
    let (type, subtype) = try Self.kind(in: fields)
    let onlyFailures = try fields.has("onlyFailures") && fields.flag("onlyFailures", 4_000_000)
    let name =
      fields.has("transactionId")
      ? try customer(fields.value("transactionId", 4_000_006, takes: "a string", \.string)) : nil

    let filters = [name, type, subtype].map { $0 ?? "" }
    let token = PageToken(
      scope: "\(start.wireMilliseconds) \(end.wireMilliseconds) \(onlyFailures) \(filters)")
    let seen = try token.place(
      in: call.request["paginationToken"],
      else: APIError(4_000_014, "The token is not from an earlier reply to the same request."))
    let page = try store.notifications.page(of: name, after: seen, limit: Self.pageSize) { listed in
      (start...end).contains(listed.date) && (type == nil || type == listed.type?.rawValue)
        && (subtype == nil || subtype == listed.subtype?.rawValue)
        && !(onlyFailures && listed.isDelivered)
    }
    return .json([
      "notificationHistory": try page.items.map(item), "hasMore": page.hasMore,
      "paginationToken": page.hasMore ? page.items.last.map { token.text(for: $0.position) } : nil,
    ])
  }

  private static func kind(in fields: Fields) throws -> (type: String?, subtype: String?) {
    func word(_ name: String, from words: [String]) throws -> String? {
      fields.has(name) ? try fields.word(name, 4_000_018, from: words) : nil
    }
    let type = try word("notificationType", from: NotificationType.all.map(\.rawValue))
    let subtype = try word("notificationSubtype", from: NotificationSubtype.all.map(\.rawValue))
    guard type != nil || subtype == nil else {
      throw APIError(4_000_018, "notificationSubtype needs its notificationType.")
    }
    return (type, subtype)
  }

  private static func token(of payload: ServerNotification) -> String {
    "\(payload.notificationUUID)_\(payload.signedDate?.wireMilliseconds ?? 0)"
  }

  private func item(_ listed: ListedNotification) throws -> JSONObject {
    let attempts = listed.dispatch.attempts.suffix(Self.attemptLimit).map { attempt -> JSONObject in
      ["attemptDate": attempt.date.wireMilliseconds, "sendAttemptResult": attempt.result]
    }
    return ["signedPayload": try store.notifications.signed(listed), "sendAttempts": attempts]
  }
}

extension NotificationType {
  fileprivate static let all: [NotificationType] = [
    .oneTimeCharge, .subscribed, .didRenew, .didChangeRenewalPref, .didChangeRenewalStatus,
    .offerRedeemed, .didFailToRenew, .gracePeriodExpired, .expired, .priceIncrease,
    .consumptionRequest, .refund, .refundDeclined, .refundReversed, .revoke, .renewalExtended,
    .renewalExtension, .test, .rescindConsent, .externalPurchaseToken, .metadataUpdate, .migration,
    .priceChange,
  ]
}

extension NotificationSubtype {
  fileprivate static let all: [NotificationSubtype] = [
    .initialBuy, .resubscribe, .billingRecovery, .upgrade, .downgrade, .autoRenewDisabled,
    .autoRenewEnabled, .gracePeriod, .voluntary, .billingRetry, .priceIncrease, .productNotForSale,
    .pending, .accepted, .summary, .failure, .created, .activeTokenReminder, .unreported,
  ]
}
