import Foundation
import ShopbellSimulator
import ShopbellStore

/// Subscription statuses, and extensions of renewal dates.
extension ServerAPI {
  private static let invalidRequestId: APIError = .invalid(
    4_000_011, "requestIdentifier", takes: "a UUID")
  private static let invalidPlan: APIError = .invalid(
    4_000_023, "productId", takes: "the id of an auto-renewable subscription")

  func subscriptionStatuses(_ call: Call) throws -> HTTPResponse {
    let states = try call.request.values("status", 4_000_031, takes: "a number from 1 to 5") {
      Int($0).flatMap { (1...5).contains($0) ? SubscriptionState(rawValue: $0) : nil }
    }
    let wanted = try store.subscriptions(of: customer(call.id))
      .filter { states.isEmpty || states.contains($0.state) }
    let groups = Dictionary(grouping: wanted) {
      $0.transaction.unverifiedPayload.subscriptionGroupIdentifier ?? ""
    }
    let data = groups.sorted { $0.key < $1.key }.map { groupId, members -> JSONObject in
      ["subscriptionGroupIdentifier": groupId, "lastTransactions": members.map(Self.item)]
    }
    return .json([
      "data": data, "bundleId": store.simulator.bundleId, "appAppleId": store.simulator.appAppleId,
      "environment": store.simulator.environment,
    ])
  }

  func extend(_ call: Call) throws -> HTTPResponse {
    let fields = try Fields(call.request)
    let days = try Self.days(in: fields)
    let requestId = try fields.text("requestIdentifier", 4_000_011, takes: "1 to 128 characters") {
      (1...128).contains($0.count)
    }
    let original = try originalTransaction(call.id)
    guard !original.isShared else {
      throw APIError(4_030_007, "Extend the buyer's subscription, and the family's will follow.")
    }
    do {
      let extended = try store.extend(original, days: days, requestId: requestId)
      return .json([
        "success": true, "originalTransactionId": extended?.originalTransactionId,
        "webOrderLineItemId": extended?.webOrderLineItemId,
        "effectiveDate": extended?.expiresDate?.wireMilliseconds,
      ])
    } catch let refusal as ActionError where refusal.code != .damagedLedger {
      throw APIError(refusal.code == .limitReached ? 4_030_005 : 4_030_004, "\(refusal).")
    }
  }

  func extendAll(_ call: Call) throws -> HTTPResponse {
    let fields = try Fields(call.request)
    let days = try Self.days(in: fields)
    let requestId = try fields.text("requestIdentifier", 4_000_011, takes: "a UUID") {
      UUID(uuidString: $0) != nil
    }
    let plan = try fields.text("productId", 4_000_023, takes: "a subscription's id", where: isPlan)
    let storefronts = try Self.storefronts(in: fields)
    if try summary(of: requestId, plan: plan) == nil {
      try store.simulator.perform(
        .extendAll(plan, days: days, storefronts: storefronts, requestId: requestId))
    }
    return .json(["requestIdentifier": requestId])
  }

  func massExtensionStatus(_ call: Call) throws -> HTTPResponse {
    let (plan, requestId) = (call.arguments[0], call.arguments[1])
    guard isPlan(plan) else { throw Self.invalidPlan }
    guard let (date, summary) = try summary(of: requestId, plan: plan) else {
      guard UUID(uuidString: requestId) != nil else { throw Self.invalidRequestId }
      throw APIError(4_040_009, "No extension of that product was requested under that id.")
    }
    return .json([
      "requestIdentifier": requestId, "complete": true, "completeDate": date.wireMilliseconds,
      "succeededCount": summary.succeededCount, "failedCount": summary.failedCount,
    ])
  }

  private func isPlan(_ id: String) -> Bool { store.simulator.catalog[id]?.type == .autoRenewable }

  private func summary(of requestId: String, plan: String) throws
    -> (Date, ServerNotification.Summary)?
  {
    let listed = try store.notifications.latest(.renewalExtension) {
      $0.summary?.requestIdentifier == requestId && $0.summary?.productId == plan
    }
    guard let listed else { return nil }
    return try store.notifications.signed(listed).unverifiedPayload.summary.map {
      (listed.date, $0)
    }
  }

  private static func item(_ summary: SubscriptionSummary) -> JSONObject {
    [
      "originalTransactionId": summary.transaction.unverifiedPayload.originalTransactionId,
      "status": summary.state, "signedTransactionInfo": summary.transaction,
      "signedRenewalInfo": summary.renewalInfo,
    ]
  }

  private static func days(in fields: Fields) throws -> Int {
    let days = try fields.integer("extendByDays", 4_000_009, in: 1...90)
    try fields.integer("extendReasonCode", 4_000_010, in: 0...3)
    return days
  }

  private static func storefronts(in fields: Fields) throws -> [String] {
    let name = "storefrontCountryCodes"
    guard fields.has(name) else { return [] }
    let codes = try fields.value(name, 4_000_028, takes: "codes such as USA") { list -> [String]? in
      guard case .array(let items) = list else { return nil }
      let codes = items.compactMap { $0.string.flatMap(StorefrontInfo.init)?.countryCode }
      return codes.count == items.count ? codes : nil
    }
    guard !codes.isEmpty else {
      throw APIError.invalid(4_000_027, name, takes: "at least one code")
    }
    return codes
  }
}
