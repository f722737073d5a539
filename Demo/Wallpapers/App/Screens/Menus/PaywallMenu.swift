import WallpaperPurchases

/// Everything that is for sale, with its terms.
struct PaywallMenu: Menu {
  /// The locked wallpaper that led here, if one did.
  let wallpaper: Wallpaper?
  let context: PageContext

  var title: String { wallpaper.map { "Unlock \($0.title)" } ?? "Upgrade" }

  var summary: [String] {
    guard !ownsEverything else {
      return ["The lifetime unlock is yours, so there is nothing to buy."]
    }
    return [
      "Pro unlocks every wallpaper, and each week's new one. A credit unlocks one wallpaper for good."
    ]
  }

  var items: [MenuItem] {
    let shop = context.shop
    let restore = MenuItem(label: "Restore purchases") { attempt { try await shop.restore() } }
    guard !ownsEverything else { return [restore] }
    var items = shop.account.listings.map { listing in
      let value = listing.item == shop.account.membership ? "your plan" : listing.price
      return MenuItem(label: listing.name, value: value, note: listing.terms) {
        attempt { try await buy(listing.item) }
      }
    }
    if let wallpaper, shop.account.credits > 0 {
      let spend = MenuItem(label: "Use a credit", value: "\(shop.account.credits) left") {
        attempt { try await shop.unlock(wallpaper) }
      }
      items.insert(spend, at: 0)
    }
    return items + [
      restore,
      MenuItem(label: "Redeem a supporter code", note: Shop.codeHint) {
        context.open(.prompt("Supporter code") { code in attempt { try await shop.redeem(code) } })
      },
    ]
  }

  private var ownsEverything: Bool { context.shop.account.membership == .lifetime }

  /// The focus stays on the credits, so the customer is told of the row that has appeared above.
  private func buy(_ item: Merchandise) async throws -> String {
    let sentence = try await context.shop.buy(item).sentence
    guard item == .credits, wallpaper != nil else { return sentence }
    return "\(sentence) To spend one, choose the top row."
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
