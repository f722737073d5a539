import Foundation
import ShopbellSimulator
import ShopbellStore

/// What a backend tells the store after a `CONSUMPTION_REQUEST`. It is checked and noted in the
/// timeline; an action decides the refund.
extension ServerAPI {
  private static let deliveryStatuses: [String] = [
    "DELIVERED", "UNDELIVERED_QUALITY_ISSUE", "UNDELIVERED_WRONG_ITEM", "UNDELIVERED_SERVER_OUTAGE",
    "UNDELIVERED_OTHER",
  ]

  private static let scalesV1: [(name: String, code: Int, highest: Int)] = [
    ("accountTenure", 4_000_032, 7), ("consumptionStatus", 4_000_034, 3),
    ("deliveryStatus", 4_000_036, 5), ("lifetimeDollarsPurchased", 4_000_037, 7),
    ("lifetimeDollarsRefunded", 4_000_038, 7), ("platform", 4_000_039, 2),
    ("playTime", 4_000_040, 7), ("userStatus", 4_000_042, 4),
  ]

  func consumption(_ call: Call) throws -> HTTPResponse {
    let fields = try Self.consented(call)
    let delivery = try fields.word("deliveryStatus", 4_000_036, from: Self.deliveryStatuses)
    if fields.has("refundPreference") {
      try fields.word(
        "refundPreference", 4_000_044, from: ["DECLINE", "GRANT_FULL", "GRANT_PRORATED"])
    }
    let served = try transaction(call.id)
    guard !served.isShared else { throw APIError.familyTransaction }
    let name = "consumptionPercentage"
    if fields.has(name) {
      guard try fields.integer(name, 4_000_207, in: 0...100_000) == 0 || delivery == "DELIVERED"
      else { throw APIError.invalid(4_000_208, name, takes: "0 for what was not delivered") }
      guard served.info.type != .autoRenewable else {
        throw APIError(4_000_209, "Leave \(name) out for an auto-renewable subscription.")
      }
    }
    return try accept(consumptionOf: served)
  }

  func consumptionV1(_ call: Call) throws -> HTTPResponse {
    let fields = try Self.consented(call)
    try fields.text("appAccountToken", 4_000_033, takes: "a UUID or an empty string") {
      $0.isEmpty || UUID(uuidString: $0) != nil
    }
    for (name, code, highest) in Self.scalesV1 { try fields.integer(name, code, in: 0...highest) }
    if fields.has("refundPreference") {
      try fields.integer("refundPreference", 4_000_044, in: 0...3)
    }
    let served = try transaction(call.id)
    guard served.info.type == .consumable || served.info.type == .autoRenewable else {
      throw APIError(
        4_000_047, "Version 1 takes consumables and auto-renewable subscriptions only.")
    }
    return try accept(consumptionOf: served)
  }

  private static func consented(_ call: Call) throws -> Fields {
    let fields = try Fields(call.request)
    guard try fields.flag("customerConsented", 4_000_035) else {
      throw APIError(4_000_035, "Send consumption data only if the customer has consented.")
    }
    try fields.flag("sampleContentProvided", 4_000_041)
    return fields
  }

  private func accept(consumptionOf served: ServedTransaction) throws -> HTTPResponse {
    let summary = "has their use of \(served.info.productId) reported"
    try store.withCustomer(served.customer) { $0.outbox.note(summary, about: $1) }
    return HTTPResponse(status: 202)
  }
}
