import ShopbellEvents

@MainActor func checkCoordinator() async -> [Goal] {
  func tap(isSubscribed: Bool = false, buys: Bool = false) async -> [String] {
    let app = FakeApp(isSubscribed: isSubscribed, buys: buys)
    await AppCoordinator(shop: app, screens: app, center: EventCenter()).didTapPicture()
    return app.steps
  }

  let center = EventCenter()
  let app = FakeApp(isSubscribed: true, buys: false)
  var coordinator: AppCoordinator? = AppCoordinator(shop: app, screens: app, center: center)
  weak let released = coordinator
  await coordinator?.didTapPicture()
  app.isSubscribed = false
  center.post(SubscriptionEnded())
  let untilTheEnd = app.steps
  app.steps = []
  await coordinator?.didTapPicture()
  coordinator = nil

  return [
    Goal(
      "A subscriber goes straight to the picture", expected: ["picture"],
      got: await tap(isSubscribed: true), hint: "There is nothing to sell to somebody who has it."),
    Goal(
      "A buyer sees the paywall, and then the picture", expected: ["paywall", "(sale)", "picture"],
      got: await tap(buys: true),
      hint: "Which shop is being asked? And what is on the screen while it sells?"),
    Goal(
      "Somebody who backs out returns to the gallery", expected: ["paywall", "(sale)", "gallery"],
      got: await tap(), hint: "A sale has two endings, and the shop says which it was."),
    Goal(
      "The end of a subscription closes the picture", expected: ["picture", "gallery"],
      got: untilTheEnd, hint: "Nobody calls the coordinator about this. It is news, as in lesson 1."
    ),
    Goal(
      "The next tap after that meets the paywall", expected: ["paywall"],
      got: Array(app.steps.prefix(1)), hint: "The shop's answer can change from tap to tap."),
    Goal(
      "The coordinator is freed when the app lets go of it", isMet: released == nil,
      otherwise: "It is still alive.", hint: "Something holds it strongly, as in lesson 4."),
  ]
}

/// Plays both the shop and the screens, so that one list has their calls in order.
@MainActor private final class FakeApp: SubscriptionShop, Screens {
  var isSubscribed: Bool
  var steps: [String] = []
  private let buys: Bool

  init(isSubscribed: Bool, buys: Bool) {
    self.isSubscribed = isSubscribed
    self.buys = buys
  }

  func sell() async -> Bool {
    steps.append("(sale)")
    isSubscribed = isSubscribed || buys
    return buys
  }

  func show(_ route: Route) { steps.append("\(route)") }
}
