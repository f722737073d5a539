import Foundation

/// The version of a ledger's records, and the way up from each older one.
///
/// Format 1 kept all about the store in one record, and all about a customer in another, with
/// lists that grew with their history. Format 2 gives each part of the store records of its own.
enum LedgerFormat {
  private typealias Object = [String: Any]

  static let current: Int = 2

  /// The records that bring these to the current format. There are none if they are in it.
  static func upgrades(for records: [LedgerRecord]) throws -> [LedgerRecord] {
    guard let store = records.first(where: { $0.kind == RecordKind.store.rawValue }) else {
      return []
    }
    let format = try object(in: store)["format"] as? Int ?? 1
    guard format <= current else {
      throw ActionError(
        .damagedLedger,
        "the ledger has the newer format \(format), and this Shopbell reads format \(current)")
    }
    guard format == 1 else { return [] }

    var upgrades = try parts(ofStore: object(in: store))
    var listed: Set<Int> = []
    for record in records where record.kind == RecordKind.customer.rawValue {
      let customer = try object(in: record)
      upgrades += try parts(ofCustomer: customer, key: record.key)
      listed.formUnion(customer["subscriptions"] as? [Int] ?? [])
    }
    // A deleted subscription was one that no customer listed.
    for record in records
    where record.kind == RecordKind.subscription.rawValue && !listed.contains(record.key) {
      var subscription = try object(in: record)
      subscription["isDeleted"] = true
      upgrades.append(try make(.subscription, record.key, subscription))
    }
    return upgrades
  }

  private static func parts(ofStore store: Object) throws -> [LedgerRecord] {
    var conditions = store["conditions"] as? Object ?? [:]
    var faults =
      conditions.removeValue(forKey: "server") as? Object
      ?? ["duplicates": 0, "drops": 0, "holds": 0, "delays": 0, "delayLength": 0]
    faults["held"] = store["heldNotifications"] ?? []
    var clock = pick(["startDate", "now"], of: store)
    clock["keptDay"] = ["day": store["clockDay"], "on": store["now"]].compactMapValues { $0 }
    return [
      try make(.store, 0, pick(["seed"], of: store).merging(["format": current]) { $1 }),
      try make(.clock, 0, clock), try make(.conditions, 0, conditions),
      try make(.prices, 0, pick(["prices", "withdrawnProductIds"], of: store)),
      try make(.notificationCount, 0, store["notificationCount"] ?? NSNull()),
      try make(.serverFaults, 0, faults),
    ]
  }

  private static func parts(ofCustomer customer: Object, key: Int) throws -> [LedgerRecord] {
    let conditions = [
      "storefront", "locale", "storefrontAtNextPurchase", "cancelsNextPurchase", "switches",
    ]
    var parts = [
      try make(.customer, key, pick(["name", "lastChange"], of: customer)),
      try make(.devices, key, pick(["devices", "hasOwnApp"], of: customer)),
      try make(.ownConditions, key, pick(conditions, of: customer)),
    ]
    for kind in [RecordKind.family, .pending, .redeemedCodes, .usedNonces, .extensionDates] {
      guard let list = customer[kind.rawValue] as? [Any], !list.isEmpty else { continue }
      parts.append(try make(kind, key, list))
    }
    return try parts
      + (customer["unfinished"] as? [Int] ?? []).map { try make(.unfinished, $0, key) }
  }

  private static func object(in record: LedgerRecord) throws(ActionError) -> Object {
    let json = try? JSONSerialization.jsonObject(with: record.value ?? Data())
    guard let object = json as? Object else { throw .damage(in: record) }
    return object
  }

  private static func pick(_ names: [String], of object: Object) -> Object {
    object.filter { names.contains($0.key) }
  }

  private static func make(_ kind: RecordKind, _ key: Int, _ value: Any) throws -> LedgerRecord {
    let json = try JSONSerialization.data(withJSONObject: value, options: .fragmentsAllowed)
    return LedgerRecord(kind: kind.rawValue, key: key, value: json)
  }
}
