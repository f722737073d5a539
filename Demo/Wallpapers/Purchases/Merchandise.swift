/// What the wallpaper store sells.
package enum Merchandise: String, CaseIterable, Sendable {
  case monthly, yearly, lifetime, credits

  package static let bundleId: String = "dev.shopbell.wallpapers"
  package static let creditsPerPack: Int = 5
  /// What unlocks every wallpaper, best first.
  package static let memberships: [Merchandise] = [.lifetime, .yearly, .monthly]

  package init?(productId: String) {
    guard let item = Self.allCases.first(where: { $0.productId == productId }) else { return nil }
    self = item
  }

  package var productId: String {
    self == .credits ? "credits.\(Self.creditsPerPack)" : "pro.\(rawValue)"
  }
}
