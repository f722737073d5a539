// Exercise 8: Putting it together
//
// This coordinator makes its own shop, so no test can steer it. Have it use
// the one that it is given, and finish the flow.
//
// 1. A subscriber who taps goes straight to the picture.
// 2. Anybody else sees the paywall while the shop sells. Then comes the
//    picture if they bought, and the gallery if not.
// 3. When `SubscriptionEnded` is posted, go back to the gallery.
//
// Check your work with: swift run lessons check 8

import ShopbellEvents

enum Route { case gallery, paywall, picture }
struct SubscriptionEnded: MainActorEvent {}

@MainActor protocol Screens { func show(_ route: Route) }

@MainActor protocol SubscriptionShop {
  var isSubscribed: Bool { get }
  /// Returns whether the customer bought.
  func sell() async -> Bool
}

struct GenerousShop: SubscriptionShop {
  var isSubscribed: Bool { true }
  func sell() async -> Bool { true }
}

@MainActor final class AppCoordinator {
  private let shop: any SubscriptionShop
  private let screens: any Screens

  init(shop: any SubscriptionShop, screens: any Screens, center: EventCenter) {
    self.shop = GenerousShop()
    self.screens = screens
  }

  func didTapPicture() async {
    if shop.isSubscribed { screens.show(.picture) }
  }
}
