import Foundation
import ShopbellStore

/// Where a subscription stands.
package struct PlanStatus: Sendable, Equatable {
  package enum Phase: String, Sendable {
    case trial, active, grace, billingRetry, expired, refunded
  }

  package let plan: Merchandise
  /// The plan that the next renewal buys.
  package let nextPlan: Merchandise
  package let phase: Phase
  package let willRenew: Bool
  /// When the current period, or the grace after it, ends or ended.
  package let periodEnd: Date

  package var hasEnded: Bool { phase == .expired || phase == .refunded }

  init?(_ transaction: TransactionInfo, _ renewal: RenewalInfo, hasAccess: Bool) {
    guard let plan = Merchandise(productId: transaction.productId),
      let expiry = transaction.expiresDate
    else { return nil }
    self.plan = plan
    nextPlan = renewal.autoRenewProductId.flatMap(Merchandise.init(productId:)) ?? plan
    willRenew = renewal.autoRenewStatus == .on
    periodEnd = transaction.revocationDate ?? renewal.gracePeriodExpiresDate ?? expiry
    if transaction.revocationDate != nil {
      phase = .refunded
    } else if renewal.isInBillingRetryPeriod == true {
      phase = hasAccess ? .grace : .billingRetry
    } else if hasAccess {
      phase = transaction.offerDiscountType == .freeTrial ? .trial : .active
    } else {
      phase = .expired
    }
  }
}
