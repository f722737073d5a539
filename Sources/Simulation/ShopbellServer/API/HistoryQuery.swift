import Foundation
import ShopbellStore

/// The filters and the order of Get Transaction History.
struct HistoryQuery {
  let isDescending: Bool
  /// The same for any two requests that ask for the same list.
  let scope: String

  private let dates: Range<Date>
  private let productIds: [String]
  private let types: [ProductType]
  private let groupIds: [String]
  private let ownership: OwnershipType?
  private let isRevoked: Bool?
  /// The older form of `revoked=false`.
  private let excludesRevoked: Bool

  init(_ request: HTTPRequest) throws(APIError) {
    let start = try request.date("startDate", 4_000_015) ?? .distantPast
    let end = try request.date("endDate", 4_000_016) ?? Date(timeIntervalSince1970: 0x1p53)
    guard start < end else { throw .invalid(4_000_016, "endDate", takes: "a date after startDate") }
    dates = start..<end
    isDescending =
      try request.choices("sort", 4_000_021, from: ["ASCENDING": false, "DESCENDING": true]).last
      ?? false
    types = try request.choices(
      "productType", 4_000_022,
      from: [
        "AUTO_RENEWABLE": .autoRenewable, "NON_RENEWABLE": .nonRenewing, "CONSUMABLE": .consumable,
        "NON_CONSUMABLE": .nonConsumable,
      ])
    productIds = try request.values("productId", 4_000_023, takes: "an id") {
      $0.isEmpty ? nil : $0
    }
    groupIds = try request.values("subscriptionGroupIdentifier", 4_000_024, takes: "an id") {
      $0.isEmpty ? nil : $0
    }
    ownership = try request.choices(
      "inAppOwnershipType", 4_000_026,
      from: [
        "PURCHASED": OwnershipType.purchased, "FAMILY_SHARED": .familyShared, "ASSIGNED": .assigned,
      ]
    ).last
    // Apple's Python library writes True and False.
    func truth(_ name: String, _ code: Int) throws(APIError) -> Bool? {
      try request.values(name, code, takes: "true or false") { Bool($0.lowercased()) }.last
    }
    isRevoked = try truth("revoked", 4_000_030)
    excludesRevoked = try truth("excludeRevoked", 4_000_025) ?? false
    scope = request.query.filter { $0.key != "revision" }
      .flatMap { name, values in values.map { "\(name)=\($0)" } }.sorted().joined(separator: "&")
  }

  func matches(_ info: TransactionInfo) -> Bool {
    dates.contains(info.purchaseDate)
      && (productIds.isEmpty || productIds.contains(info.productId))
      && (types.isEmpty || types.contains(info.type))
      && (groupIds.isEmpty || groupIds.contains { $0 == info.subscriptionGroupIdentifier })
      && (ownership == nil || ownership == info.inAppOwnershipType)
      && (isRevoked == nil || isRevoked == (info.revocationDate != nil))
      && (!excludesRevoked || info.revocationDate == nil)
  }
}
