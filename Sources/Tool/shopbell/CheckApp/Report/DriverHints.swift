import ShopbellFaults
import ShopbellSimulator

extension Counterexample {
  /// What to look at first, in the driver or in the app.
  var driverHint: String? {
    let lines = steps.map(\.description)
    let isPlainPurchase = lines.count == 1 && lines[0].hasPrefix("app buy")
    let followsTime =
      lines.last?.hasPrefix("advance") == true && !violation.detail.contains("recovery")
    return switch violation.rule {
    case .buyingWorks where isPlainPurchase:
      "if the app does not sell this, name what it does with --product. If its views load the "
        + "products, the driver must."
    case .grantedAtMostOnce where isPlainPurchase:
      "granted() must count purchases in units, and not what they hold: a pack of 100 coins is 1."
    case .everyChargeGranted where isPlainPurchase:
      "granted() must count each purchase in units. If this one grants nothing, list it in the "
        + "tips of the driver's terms."
    case .paidAccessGiven where isPlainPurchase:
      "granted() must hold this name in access. If the app knows only a flag such as isPro, give "
        + "features in the driver's terms."
    case .noUnpaidAccess where followsTime:
      "Transaction.updates does not tell of this. Listen to SubscriptionInfo.Status.updates, or "
        + "refresh when the app comes to the front. If its views do, so must the driver's "
        + "enterForeground()."
    case .noUnpaidAccess where lines.contains("app quit"):
      "an app cannot count on an update for what happened while it was closed. Read its "
        + "entitlements at launch."
    case .nothingUnfinished where violation.situation == nil && !isPlainPurchase:
      "the app must listen for transactions from launch, and finish each."
    default: nil
    }
  }
}
