import ShopbellStore
import Synchronization

/// The state of one subscription that calls for a ``Message``.
struct MessageCause: Hashable, Sendable {
  let subscriptionId: String
  let reason: Message.Reason
  let sheet: StoreSheet

  init?(_ subscription: DeviceReply.Subscription) {
    let info = subscription.renewalInfo.unverifiedPayload
    subscriptionId = info.originalTransactionId
    if info.isInBillingRetryPeriod == true {
      (reason, sheet) = (.billingIssue, .billingIssue)
    } else if info.priceIncreaseStatus == .pending, info.autoRenewStatus == .on {
      (reason, sheet) = (.priceIncreaseConsent, .priceIncreaseConsent)
    } else if info.eligibleWinBackOfferIds?.isEmpty == false {
      (reason, sheet) = (.winBackOffer, .winBackOffer)
    } else {
      return nil
    }
  }
}

/// The causes that hold during one launch, so that each gives one message.
final class MessageCauses: Sendable {
  private let bySubscription = Mutex<[String: MessageCause]>([:])

  func holds(_ cause: MessageCause) -> Bool {
    bySubscription.withLock { $0[cause.subscriptionId] == cause }
  }

  /// Takes note of a subscription's state, and returns its cause if that is new.
  func note(_ subscription: DeviceReply.Subscription) -> MessageCause? {
    let cause = MessageCause(subscription)
    let id = subscription.renewalInfo.unverifiedPayload.originalTransactionId
    return bySubscription.withLock { exchange(&$0[id], with: cause) } == cause ? nil : cause
  }
}
