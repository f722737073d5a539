import WallpaperPurchases

/// Everything that is for sale, with its terms.
struct PaywallMenu: Menu {
  /// The locked wallpaper that led here, if one did.
  let wallpaper: Wallpaper?
  let context: PageContext

  var title: String { wallpaper.map { "Unlock \($0.title)" } ?? "Upgrade" }

  var summary: [String] {
    [
      "Pro unlocks every wallpaper, and each week's new one. A credit unlocks one wallpaper for good."
    ]
  }

  var items: [MenuItem] {
    let shop = context.shop
    var items = shop.account.listings.map { listing in
      MenuItem(label: listing.name, value: listing.price, note: listing.terms) {
        attempt { try await shop.buy(listing.item).sentence }
      }
    }
    if let wallpaper, shop.account.credits > 0 {
      let spend = MenuItem(label: "Use a credit", value: "\(shop.account.credits) left") {
        attempt { try await shop.unlock(wallpaper) }
      }
      items.insert(spend, at: 0)
    }
    return items + [
      MenuItem(label: "Restore purchases") { attempt { try await shop.restore() } },
      MenuItem(label: "Redeem a supporter code", note: Shop.codeHint) {
        context.open(.prompt("Supporter code") { code in attempt { try await shop.redeem(code) } })
      },
    ]
  }

  /// The paywall closes once the customer has what they came for.
  private func attempt(_ work: @escaping @MainActor () async throws -> String) {
    context.perform {
      let sentence = try await work()
      let shop = context.shop
      if wallpaper.map({ !shop.isLocked($0) }) ?? (shop.account.membership != nil) {
        context.close()
      }
      return sentence
    }
  }
}
