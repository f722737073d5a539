import ShopbellSimulator

/// What an app sells and claims to do. A search blames it for nothing else.
///
/// ```swift
/// AppTerms(features: ["pro": ["monthly", "yearly"]], tips: ["coffee"], passDays: ["season": 90])
/// ```
public struct AppTerms: Sendable, Hashable, Codable {
  /// The products that the app sells, or nil for all that have a price in the catalog.
  public var productIds: [String]?
  /// The products that unlock each feature, for an app that knows only whether it is unlocked.
  /// With `["pro": ["monthly", "yearly"]]`, ``Granted/access`` holds `pro` in place of either id.
  public var features: [String: [String]]
  /// The products that grant nothing. They must still be finished.
  public var tips: Set<String>
  /// How many days each non-renewing product lasts. One that is not listed may end at any time
  /// after its first hour, or never.
  public var passDays: [String: Int]
  /// The products that are promoted in the App Store, where a tap must lead to a purchase.
  public var promoted: Set<String>

  /// Makes terms. By default the app sells everything, and grants each product under its id.
  public init(
    productIds: [String]? = nil, features: [String: [String]] = [:], tips: Set<String> = [],
    passDays: [String: Int] = [:], promoted: Set<String> = []
  ) {
    (self.productIds, self.features, self.tips) = (productIds, features, tips)
    (self.passDays, self.promoted) = (passDays, promoted)
  }

  func validate(against catalog: Catalog) throws(FaultSearchError) {
    let lists =
      features.sorted { $0.key < $1.key }.map { ($0.key.debugDescription, $0.value) } + [
        ("tips", tips.sorted()), ("passDays", passDays.keys.sorted()),
        ("promoted", promoted.sorted()),
      ]
    for (name, ids) in lists {
      guard let unknown = ids.first(where: { catalog[$0] == nil }) else { continue }
      throw FaultSearchError(
        .unknownProduct, "the catalog has no product \(unknown.debugDescription) for \(name)")
    }
    for (id, days) in passDays where catalog[id]?.type != .nonRenewing || !(1...3660 ~= days) {
      throw FaultSearchError(
        .invalidSettings,
        "passDays is for non-renewing products of 1 to 3,660 days, and \(id.debugDescription) "
          + "with \(days) is not one")
    }
  }

  /// The features that these products unlock. A product that is part of none stands for itself.
  func unlocked(by ids: some Sequence<String>) -> Set<String> {
    guard !features.isEmpty else { return Set(ids) }
    return Set(
      ids.flatMap { id in
        let names = features.filter { $0.value.contains(id) }.keys
        return names.isEmpty ? [id] : Array(names)
      })
  }

  /// Whether a product would unlock no feature beyond those of the products that are held.
  func make(_ id: String, needlessBeside held: [String]) -> Bool {
    unlocked(by: [id]).isSubset(of: unlocked(by: held))
  }
}
