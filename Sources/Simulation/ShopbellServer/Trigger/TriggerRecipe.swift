import ShopbellSimulator
import ShopbellStore

/// The histories that may end in one kind of notification. Whether one does depends on the
/// catalog and on the store, so each gets a dry run first.
package struct TriggerRecipe: Sendable {
  private typealias Histories = @Sendable (TriggerCast) -> [[TriggerStep]]

  let type: NotificationType
  /// With nil, any will do.
  let subtype: NotificationSubtype?
  let histories: @Sendable (TriggerCast) -> [[TriggerStep]]

  /// Within a type, the shortest come first.
  static let all: [TriggerRecipe] = purchases + endings + refunds + others

  /// Each type, and each type with a subtype, as in `EXPIRED/VOLUNTARY`.
  package static let names: [String] = Set(
    all.flatMap { recipe in
      [recipe.type.rawValue]
        + (recipe.subtype.map { ["\(recipe.type.rawValue)/\($0.rawValue)"] } ?? [])
    }
  ).sorted()

  private static let purchases: [TriggerRecipe] = [
    Self(.oneTimeCharge) { [[$0.buy]] },
    Self(.subscribed, .initialBuy) { [[$0.buy]] },
    Self(.subscribed, .resubscribe) { [[$0.buy, $0.cancel, .waitOnce, $0.buy]] },
    Self(.didRenew) { [[$0.buy, .wait], [.wait]] },
    Self(.didRenew, .billingRecovery) {
      [[$0.buy, $0.failBilling, .waitOnce, .perform(.fixBilling($0.customer))]]
    },
    Self(.didChangeRenewalPref, .downgrade) { $0.planChanges },
    Self(.didChangeRenewalPref, .upgrade) { $0.planChanges },
    Self(.didChangeRenewalStatus, .autoRenewDisabled) { [[$0.buy, $0.cancel]] },
    Self(.didChangeRenewalStatus, .autoRenewEnabled) {
      [[$0.buy, $0.cancel, .perform(.resume($0.customer, $0.product.id))]]
    },
    Self(.offerRedeemed) { $0.redemptions(on: [$0.product]) },
    Self(.offerRedeemed, .upgrade) { $0.redemptions(on: $0.otherPlans) },
    Self(.offerRedeemed, .downgrade) { $0.redemptions(on: $0.otherPlans) },
  ]

  private static let endings: [TriggerRecipe] = [
    Self(.didFailToRenew) { [[$0.buy, $0.failBilling, .wait]] },
    Self(.didFailToRenew, .gracePeriod, graceHistories),
    Self(.gracePeriodExpired, nil, graceHistories),
    Self(.expired, .voluntary) { [[$0.buy, $0.cancel, .wait]] },
    Self(.expired, .billingRetry) { [[$0.buy, $0.failBilling, .wait]] },
    Self(.expired, .priceIncrease) { [[$0.buy, $0.raisePrice(needsConsent: true), .wait]] },
    Self(.expired, .productNotForSale) {
      [[$0.buy, .perform(.withdraw($0.product.id)), .wait, .perform(.relist($0.product.id))]]
    },
  ]

  private static let refunds: [TriggerRecipe] = [
    Self(.consumptionRequest) { [[$0.buy, $0.requestRefund]] },
    Self(.refund) { [[$0.buy, $0.refund]] },
    Self(.refundDeclined) {
      [[$0.buy, $0.requestRefund, .perform(.declineRefund($0.customer, $0.product.id))]]
    },
    Self(.refundReversed) {
      [[$0.buy, $0.refund, .perform(.reverseRefund($0.customer, $0.product.id))]]
    },
    Self(.revoke) {
      [
        [
          $0.buy, .perform(.share($0.customer, with: $0.relative)),
          .perform(.unshare($0.customer, with: $0.relative)),
        ]
      ]
    },
  ]

  private static let others: [TriggerRecipe] = [
    Self(.priceIncrease, .pending) { [[$0.buy, $0.raisePrice(needsConsent: true)]] },
    Self(.priceIncrease, .accepted) { [[$0.buy, $0.raisePrice(needsConsent: false)]] },
    Self(.renewalExtended) { [[$0.buy, .perform(.extend($0.customer, $0.product.id, days: 7))]] },
    Self(.renewalExtension, .summary) { [[$0.buy, $0.extendAll]] },
    Self(.renewalExtension, .failure) {
      [[$0.buy, .perform(.failNextExtension($0.customer)), $0.extendAll]]
    },
    Self(.rescindConsent) { [[.perform(.rescindConsent($0.customer))]] },
    Self(.test) { _ in [[.perform(.testNotification)]] },
  ]

  /// The second is for a store that gives no grace yet.
  private static let graceHistories: Histories = {
    [[$0.buy, $0.failBilling, .wait], [$0.allowGrace, $0.buy, $0.failBilling, .wait]]
  }

  private init(
    _ type: NotificationType, _ subtype: NotificationSubtype? = nil,
    _ histories: @escaping Histories
  ) {
    (self.type, self.subtype, self.histories) = (type, subtype, histories)
  }

  func isNamed(_ name: String) -> Bool {
    name == type.rawValue || name == subtype.map { "\(type.rawValue)/\($0.rawValue)" }
  }

  func isEnding(_ issued: IssuedNotification) -> Bool {
    issued.type == type && (subtype == nil || issued.subtype == subtype)
  }
}
