import Foundation
import WallpaperPurchases

/// The customer's purchases at one moment, as plain values that screens can read without waiting.
struct Account: Equatable, CustomStringConvertible {
  var membership: Merchandise?
  var credits: Int = 0
  var unlocks: [Unlock] = []
  var subscription: PlanStatus?
  var listings: [Listing] = []
  var storeState: StoreState = StoreState()

  func name(of item: Merchandise) -> String {
    listings.first { $0.item == item }?.name ?? item.productId
  }

  /// Whether buying it would change nothing: it is held, and no other plan is to follow it.
  func owns(_ item: Merchandise) -> Bool {
    membership == item && (item == .lifetime || subscription?.nextPlan == item)
  }

  /// What the customer should know before paying for something that they have, or soon will.
  func warning(beforeBuying item: Merchandise) -> String? {
    if storeState.awaitingApproval.contains(item.productId) {
      return "You have asked for \(name(of: item)) already, and it is waiting for approval."
    }
    let held = storeState.awaitingApproval.compactMap(Merchandise.init(productId:))
      .first { $0 != .credits }
    guard item == .lifetime || item == .credits, let status = subscription, !status.hasEnded else {
      return held.map {
        "\(name(of: $0)) is waiting for approval, and would unlock every wallpaper."
      }
    }
    let plan = name(of: status.plan)
    switch item {
    case .lifetime where status.willRenew:
      return "You have \(plan), and buying \(name(of: item)) does not cancel it. "
        + "\(plan) keeps charging you until you cancel it."
    case _ where status.phase == .billingRetry:
      return nil
    default:
      return "\(plan) already unlocks every wallpaper "
        + (status.willRenew ? "for as long as it renews." : "until \(status.periodEnd.dayText).")
    }
  }

  /// One short line, for a header.
  var standing: String {
    [membership.map(name(of:)) ?? "Free plan", counted(credits, "credit"), storeState.now.dayText]
      .joined(separator: " · ")
  }

  var description: String { standing }

  var details: [String] {
    let lines = [
      membership == .lifetime ? "The lifetime unlock is yours." : nil, subscriptionText,
      "\(counted(credits, "credit")) left, and \(unlocks.count) spent.",
    ]
    return lines.compactMap { $0 }
      + storeState.awaitingApproval.map { "\(name(ofProduct: $0)) is waiting for approval." }
      + storeState.refundRequests.map {
        "The store has yet to decide on a refund of \(name(ofProduct: $0.productId))."
      }
  }

  private func name(ofProduct id: String) -> String {
    Merchandise(productId: id).map(name(of:)) ?? id
  }

  var subscriptionText: String {
    guard let status = subscription else { return "You have no subscription." }
    let (plan, day) = (name(of: status.plan), status.periodEnd.dayText)
    let change = status.nextPlan == status.plan ? "" : " as \(name(of: status.nextPlan))"
    let next = status.willRenew ? "renews\(change) on \(day)" : "ends on \(day)"
    return switch status.phase {
    case .trial: "\(plan) is in its free period, and \(next)."
    case .active: "\(plan) \(next)."
    case .grace: "The card failed. \(plan) stays unlocked until \(day) while the store tries again."
    case .billingRetry: "The card failed. \(plan) is locked while the store tries again."
    case .expired: "\(plan) ended on \(day)."
    case .refunded: "\(plan) was refunded on \(day)."
    }
  }
}
