import ShopbellSimulator

/// What an app unlocks, where several products unlock the same thing.
struct Features: Sendable {
  var productIds: [String: [String]] = [:]

  func validate(against catalog: Catalog) throws(FaultSearchError) {
    for (name, ids) in productIds.sorted(by: { $0.key < $1.key }) {
      guard let unknown = ids.first(where: { catalog[$0] == nil }) else { continue }
      throw FaultSearchError(
        .unknownProduct,
        "the catalog has no product \(unknown.debugDescription) for \(name.debugDescription)")
    }
  }

  /// The features that these products unlock. A product that is part of none stands for itself.
  func unlocked(by ids: some Sequence<String>) -> Set<String> {
    guard !productIds.isEmpty else { return Set(ids) }
    return Set(
      ids.flatMap { id in
        let names = productIds.filter { $0.value.contains(id) }.keys
        return names.isEmpty ? [id] : Array(names)
      })
  }

  /// Whether a product would unlock no feature beyond those of the products that are held.
  func make(_ id: String, needlessBeside held: [String]) -> Bool {
    unlocked(by: [id]).isSubset(of: unlocked(by: held))
  }
}
