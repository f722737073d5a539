import WallpaperPurchases

/// The state of the subscription, and what a customer can do about it.
struct AccountMenu: Menu {
  let title: String = "Manage purchases"
  let context: PageContext

  var summary: [String] { context.shop.account.details }

  var items: [MenuItem] {
    let shop = context.shop
    var items: [MenuItem] = []
    if let subscription = shop.account.subscription, !subscription.hasEnded {
      let renews = subscription.willRenew
      items.append(
        MenuItem(label: renews ? "Cancel subscription" : "Resume subscription") {
          context.perform { try await shop.setRenewing(!renews) }
        })
    }
    return items + [
      MenuItem(label: "See plans") { context.open(.paywall(for: nil)) },
      MenuItem(label: "Restore purchases") { context.perform { try await shop.restore() } },
      MenuItem(label: "Redeem a supporter code", note: Shop.codeHint) {
        context.open(
          .prompt("Supporter code") { code in context.perform { try await shop.redeem(code) } })
      },
      MenuItem(label: "Ask for a refund") { context.open(.refunds) },
    ]
  }
}

/// The purchases that a refund can be asked for.
struct RefundMenu: Menu {
  let title: String = "Ask for a refund"
  let context: PageContext

  var summary: [String] {
    [
      items.isEmpty
        ? "There is nothing to refund." : "The store decides, and here the test panel is the store."
    ]
  }

  var items: [MenuItem] {
    Merchandise.allCases.filter { context.shop.account.storeState.refundable($0.productId) != nil }
      .map {
        item in
        MenuItem(label: context.shop.account.name(of: item)) {
          context.close()
          context.perform { try await context.shop.requestRefund(of: item) }
        }
      }
  }
}
