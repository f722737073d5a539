// Solution 8: Putting it together
//
// The coordinator asks its shop, tells its screens and listens for news. It
// knows none of them by type.

import ShopbellEvents

enum Route { case gallery, paywall, picture }
struct SubscriptionEnded: MainActorEvent {}

@MainActor protocol Screens { func show(_ route: Route) }

@MainActor protocol SubscriptionShop {
  var isSubscribed: Bool { get }
  /// Returns whether the customer bought.
  func sell() async -> Bool
}

@MainActor final class AppCoordinator {
  private let shop: any SubscriptionShop
  private let screens: any Screens

  init(shop: any SubscriptionShop, screens: any Screens, center: EventCenter) {
    self.shop = shop
    self.screens = screens
    center.observe(SubscriptionEnded.self, owner: self) { coordinator, _ in
      coordinator.screens.show(.gallery)
    }
  }

  func didTapPicture() async {
    if shop.isSubscribed { return screens.show(.picture) }
    screens.show(.paywall)
    screens.show(await shop.sell() ? .picture : .gallery)
  }
}
