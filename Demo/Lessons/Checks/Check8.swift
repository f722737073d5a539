import LessonKit
import ShopbellEvents

/// Putting it together.
func check8() -> Check {
  Check(
    hints: [
      "Start with init. One of its arguments is thrown away, and another is never used.",
      "A tap asks shop.isSubscribed each time. If it is false, show the paywall and then await "
        + "shop.sell(), whose answer picks the next screen.",
      "Observe SubscriptionEnded once, in init, with owner: self. Inside the closure, use its "
        + "first argument and never self.",
    ],
    goals: [
      Goal(
        "A subscriber goes straight to the picture",
        hint: "There is nothing to sell to somebody who has it."
      ) { run in
        Outcome(
          expected: ["picture"], got: await ShopAndScreens(run, isSubscribed: true).play(.tap))
      },
      Goal(
        "A buyer sees the paywall, and then the picture",
        hint: "Which shop is being asked? And what is on the screen while it sells?"
      ) { run in
        Outcome(
          expected: ["paywall", "(sale)", "picture"],
          got: await ShopAndScreens(run, buys: true).play(.tap))
      },
      Goal(
        "Somebody who backs out returns to the gallery",
        hint: "A sale has two endings, and the shop says which it was."
      ) { run in
        Outcome(
          expected: ["paywall", "(sale)", "gallery"], got: await ShopAndScreens(run).play(.tap))
      },
      Goal(
        "The end of a subscription closes the picture, once",
        hint: "Nobody calls the coordinator about this. It is news, as in lesson 1."
      ) { run in
        Outcome(
          expected: ["picture", "picture", "gallery"],
          got: await ShopAndScreens(run, isSubscribed: true).play(.tap, .tap, .end))
      },
      Goal(
        "Each time that a subscription ends, the next tap meets the paywall",
        hint: "The shop's answer can change from tap to tap, and the news can come again."
      ) { run in
        let round = ["paywall", "(sale)", "picture", "gallery"]
        return Outcome(
          expected: round + round,
          got: await ShopAndScreens(run, buys: true).play(.tap, .end, .tap, .end))
      },
      Goal(
        "The coordinator is freed when the app lets go of it",
        hint: "Something holds it strongly, as in lesson 4."
      ) { run in
        let app = ShopAndScreens(run, isSubscribed: true)
        await app.play(.tap, .end)
        return Outcome(isMet: app.coordinator == nil, otherwise: "It is still alive.")
      },
    ])
}

/// Plays both the shop and the screens, so that one list has their calls in order.
@MainActor private final class ShopAndScreens: SubscriptionShop, Screens {
  enum Step { case tap, end }

  var isSubscribed: Bool
  private(set) weak var coordinator: AppCoordinator?
  private var calls: [String] = []
  private let run: GoalRun
  private let buys: Bool

  init(_ run: GoalRun, isSubscribed: Bool = false, buys: Bool = false) {
    self.run = run
    self.isSubscribed = isSubscribed
    self.buys = buys
  }

  /// Makes a coordinator, takes the steps, and returns the calls that it made.
  @discardableResult
  func play(_ steps: Step...) async -> [String] {
    let coordinator = AppCoordinator(shop: self, screens: self, center: run.center)
    self.coordinator = coordinator
    for step in steps {
      switch step {
      case .tap:
        run.note("tap", from: "Screens", to: "Coordinator")
        await coordinator.didTapPicture()
      case .end:
        isSubscribed = false
        run.center.post(SubscriptionEnded())
      }
      await run.center.settle()
    }
    extendLifetime(coordinator)
    return calls
  }

  func sell() async -> Bool {
    calls.append("(sale)")
    run.note("sell", from: "Coordinator", to: "Shop", answer: buys)
    isSubscribed = isSubscribed || buys
    return buys
  }

  func show(_ route: Route) {
    calls.append("\(route)")
    run.note("show \(route)", from: "Coordinator", to: "Screens")
  }
}
