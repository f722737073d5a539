/// A bug of Tests/Fixtures/apps, the rule that it breaks, and steps that show it.
struct PlantedBug: CustomStringConvertible, Sendable {
  enum Rule: String {
    case cannotBuy = "the customer can buy"
    case doubled = "no charge is granted twice"
    case hang = "the app does not hang"
    case locked = "what is paid for is unlocked"
    case lost = "every charge is granted"
    case trap = "the app does not trap"
    case unfinished = "nothing stays unfinished"
    case unpaid = "access ends when the store's does"
    case unverified = "nothing unverified is granted"
    case wrongOffer = "an introductory offer is shown to those who can have it"
  }

  let app: String
  let name: String
  let rule: Rule
  /// Semicolons part the lines.
  let steps: String

  var description: String { name }

  init(_ app: String, _ name: String, _ rule: Rule, _ steps: String...) {
    (self.app, self.name, self.rule) = (app, name, rule)
    self.steps = steps.joined(separator: "; ")
  }

  private static let token: String = "token=00000000-0000-4000-8000-000000000001"

  static let found: [PlantedBug] = [
    .init("notes", "startsWithThePaywall", .locked, "buy alice unlock device=tablet"),
    .init("notes", "updatesNotFinished", .unfinished, "buy alice unlock device=tablet"),
    .init(
      "notes", "busyAfterAnError", .cannotBuy,
      "inject-error purchase network; app buy unlock no-sale; app buy unlock"),
    .init("notes", "cacheHidesAPurchase", .locked, "app buy unlock"),
    .init("notes", "historyTakenAsEntitlements", .unpaid, "app buy unlock; refund alice unlock"),
    .init(
      "notes", "expiryCheckedInGrace", .locked,
      "grace 16 days; app buy pro.monthly; fail-billing alice; advance 32 days"),
    .init("notes", "neverLocksAgain", .unpaid, "app buy unlock; refund alice unlock"),
    .init(
      "trails", "refundOutweighsNewPurchase", .locked,
      "app buy unlock; refund alice unlock; app buy unlock"),
    .init("trails", "passNeverEnds", .unpaid, "app buy pass; advance 28 days; advance 4 days"),
    .init(
      "trails", "unverifiedTrusted", .unverified,
      "ask-to-buy alice on; app buy coins; inject-error verification invalid-signature",
      "approve alice coins"),
    .init("trails", "finishesBeforeSaving", .lost, "app crash before-save; app buy coins"),
    .init("trails", "savesOnlyLater", .lost, "app buy coins"),
    .init("trails", "coinsKeyedByProduct", .lost, "app buy coins; app buy coins"),
    .init("trails", "everyDeliveryCredited", .doubled, "app echo-result; app buy coins"),
    .init("trails", "quantityIgnored", .lost, "app buy coins quantity=3"),
    .init("trails", "refundTakenAsDuplicate", .unpaid, "app buy unlock; refund alice unlock"),
    .init(
      "gazette", "promotionLostAtColdStart", .cannotBuy, "app quit; promote alice news.monthly"),
    .init(
      "gazette", "trialJudgedByProduct", .wrongOffer,
      "app buy news.weekly; refund alice news.weekly"),
    .init(
      "gazette", "lockedWhenOffline", .locked,
      "app buy pro.monthly; inject-error subscription-status network; app foreground"),
    .init(
      "gazette", "firstStatusOnly", .locked,
      "app buy pro.monthly; cancel alice pro.monthly; advance 32 days; share bob alice",
      "buy bob pro.monthly"),
    .init("gazette", "groupStatusUnlocksEveryPlan", .unpaid, "app buy pro.monthly"),
    .init(
      "gazette", "cancellingLocksAtOnce", .locked, "app buy pro.monthly; cancel alice pro.monthly"),
    .init(
      "gazette", "billingRetryUnlocks", .unpaid,
      "app buy news.weekly; fail-billing alice; advance 4 days"),
    .init("radio", "emptyRestoreNeverEnds", .hang, "app restore"),
    .init("radio", "failedRestoreNeverEnds", .hang, "inject-error sync network; app restore"),
    .init(
      "radio", "failuresNotFinished", .unfinished,
      "cancel-next-purchase alice; app buy unlock no-sale"),
    .init("radio", "askToBuyNeverAnswers", .hang, "ask-to-buy alice on; app buy unlock"),
    .init("radio", "finishesWhilePurchasing", .trap, "app buy unlock"),
    .init("radio", "sandboxNotTried", .locked, "app buy unlock"),
    .init(
      "radio", "readsOnlyTheSentReceipt", .unpaid,
      "app buy pro.monthly; expire alice pro.monthly no-intent"),
    .init(
      "radio", "cancellationDateIgnored", .unpaid,
      "buy alice unlock device=tablet; refund alice unlock"),
    .init(
      "radio", "upgradedPeriodStillCounts", .unpaid, "app buy basic.monthly; app buy pro.monthly"),
    .init(
      "radio", "graceDateIgnored", .locked,
      "grace 16 days; app buy pro.monthly; fail-billing alice; advance 32 days"),
    .init("arcade", "unlockSharedBetweenUsers", .unpaid, "app buy unlock \(token); app sign-in 2"),
    .init(
      "arcade", "queueClearedAtLaunch", .lost, "app crash after-charge; app buy coins \(token)"),
    .init("arcade", "accountTokenNotSent", .doubled, "app buy coins"),
    .init(
      "arcade", "finishesBeforeTheServerKnows", .lost,
      "ask-to-buy alice on; app buy coins \(token); app crash after-finish; approve alice coins"),
    .init(
      "arcade", "finishesTheLatestInstead", .unfinished,
      "inject-error verification invalid-signature; app buy unlock \(token)",
      "refund alice unlock; app buy unlock \(token)"),
    .init(
      "arcade", "secondReportCountsAgain", .doubled,
      "app network lose-replies; app buy coins \(token)"),
    .init(
      "arcade", "creditsWhoeverIsSignedIn", .doubled,
      "app crash after-charge; app buy coins \(token); app sign-in 2"),
    .init(
      "arcade", "serverErrorTakenAsSuccess", .lost,
      "app network server-error; app buy coins \(token)"),
    .init(
      "weather", "renewalTakenAsDuplicate", .unfinished, "app buy basic.monthly; advance 32 days"),
    .init(
      "weather", "expiryNoticedOnlyAtLaunch", .unpaid,
      "grace 16 days; app buy basic.monthly; fail-billing alice; advance 32 days",
      "cancel alice basic.monthly"),
    .init(
      "weather", "nobodyListensForUpdates", .unfinished, "app buy basic.monthly; advance 32 days"),
    .init("weather", "tipsNotFinished", .unfinished, "app buy coins"),
    .init(
      "weather", "graceForThoseWhoCancel", .unpaid,
      "grace 16 days; app buy basic.monthly; fail-billing alice; advance 32 days",
      "cancel alice basic.monthly"),
  ]

  /// Real bugs that the check lets pass.
  static let missed: [PlantedBug] = [
    // A paywall's view may load the products again, and a driver has no views.
    .init(
      "notes", "productsLoadedOnce", .cannotBuy,
      "app quit; inject-error load-products network; app launch; inject-error load-products off; app buy unlock"
    ),
    // No query is slow enough for a later one to overtake it.
    .init("notes", "olderRefreshWins", .locked, "app order 1; app foreground; app buy unlock"),
    // The terms cannot say that passes add up.
    .init("trails", "passesDoNotAddUp", .locked, "app buy pass; app buy pass; advance 45 days"),
    // `verifyReceipt` always lists the newest period last.
    .init("radio", "lastItemTakenAsNewest", .locked, "app buy pro.monthly; advance 32 days"),
  ]
}
