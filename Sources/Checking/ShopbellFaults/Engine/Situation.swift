import Foundation
import ShopbellSimulator
import ShopbellStore

extension CustomerAccount {
  /// Where the newest purchase of any of these products stands, in words that name no product. It
  /// tells a reader why the purchase is or is not owed, and tells one fault from another.
  package func situation(of productIds: [String], user: UUID?, isOwed: Bool) -> String {
    let bought = transactions.filter { productIds.contains($0.productId) }
    let own = bought.filter { user == nil || $0.appAccountToken == user }
    guard let last = own.last(where: { !isOwed || $0.revocationDate == nil }) else {
      if !bought.isEmpty { return "the other user bought it" }
      let isAsked = awaitingApproval.contains { productIds.contains($0.productId) }
      return isAsked ? "it awaits approval" : "it was never bought"
    }
    let isShared = last.inAppOwnershipType == .familyShared
    if last.revocationDate != nil { return isShared ? "it is no longer shared" : "it was refunded" }
    if last.isUpgraded { return "an upgrade replaced it" }
    if last.type == .nonRenewing { return isOwed ? "the pass is running" : "the pass has run out" }
    let subscription = subscriptions.first {
      $0.transaction.unverifiedPayload.originalTransactionId == last.originalTransactionId
    }
    if subscription?.state == .gracePeriod, isOwed { return "it is in its grace period" }
    if isOwed {
      return isShared
        ? "the family shares it" : subscription == nil ? "it is owned" : "it is active"
    }
    if subscription?.transaction.unverifiedPayload.productId != last.productId {
      return "another plan took its place"
    }
    return subscription?.state == .billingRetry ? "it is in billing retry" : "it has expired"
  }
}
