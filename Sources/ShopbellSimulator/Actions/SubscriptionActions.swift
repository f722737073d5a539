import Foundation
import ShopbellStore

// In these actions the product names a subscription: any plan of its group will do.
extension StoreAction {
  /// Turns auto-renew off. In grace or billing retry, that ends the subscription at once.
  public static func cancel(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("cancel", customer, product) {
      try $0.cancel($0.liveSubscription(customer, product))
    }
  }

  /// Turns auto-renew back on, before the period has ended.
  public static func resume(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("resume", customer, product) {
      try $0.resume($0.liveSubscription(customer, product))
    }
  }

  /// Ends a subscription now: as if cancelled, or `byStore` for a cause that the store keeps quiet.
  public static func expire(_ customer: String, _ product: String, byStore: Bool = false)
    -> StoreAction
  {
    StoreAction("expire", customer, product, byStore ? "by-store" : nil) {
      try $0.forceExpiry(
        of: $0.liveSubscription(customer, product), because: byStore ? .other : .cancelled)
    }
  }

  /// Ends the current period now and charges for the next, with auto-renew on.
  public static func renew(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("renew", customer, product) {
      try $0.forceRenewal(of: $0.activeSubscription(customer, product))
    }
  }

  /// Makes renewals fail into billing retry, for one customer or with nil for all.
  public static func failBilling(_ customer: String? = nil) -> StoreAction {
    StoreAction("fail-billing", customer) {
      try $0.set(.failsBilling, true, for: customer, "the card starts failing")
    }
  }

  /// Mends the card, and at once retries whatever is in grace or retry.
  public static func fixBilling(_ customer: String? = nil) -> StoreAction {
    StoreAction("fix-billing", customer) { state in
      for key in try state.set(.failsBilling, false, for: customer, "the card works again") {
        state.retryBilling(of: key)
      }
    }
  }

  /// Gives later billing failures 3, 16 or 28 days of grace, or with nil none.
  /// With `paidOnly`, the end of a free period gets none.
  public static func grace(days: Int?, paidOnly: Bool = false) -> StoreAction {
    let words = days.map { ["\($0)", "days", paidOnly ? "paid-only" : nil] } ?? ["off"]
    return StoreAction(
      ["grace"] + words, effect: .rule { try $0.setGrace(days: days, paidOnly: paidOnly) })
  }

  /// Pushes a renewal date back by 1 to 90 days, at most twice in 365 days.
  public static func extend(_ customer: String, _ product: String, days: Int) -> StoreAction {
    StoreAction("extend", customer, product, "\(days)", "days") {
      try $0.extend($0.liveSubscription(customer, product), days: days)
    }
  }

  /// Extends every active subscriber of a plan, in the given storefronts or else in all.
  /// `requestId` is repeated in the summary notification.
  public static func extendAll(
    _ product: String, days: Int, storefronts: [String] = [], requestId: String? = nil
  ) -> StoreAction {
    StoreAction(
      "extend-all", product, "\(days)", "days",
      option("storefronts", storefronts.isEmpty ? nil : storefronts.joined(separator: ",")),
      option("request", requestId)
    ) { try $0.extendAll(product, days: days, storefronts: storefronts, requestId: requestId) }
  }

  /// Shares a customer's shareable purchases, past and future, with a family member.
  public static func share(_ customer: String, with member: String) -> StoreAction {
    StoreAction("share", customer, member) {
      try $0.startSharing(from: $0.customer(customer), with: $0.customer(member))
    }
  }

  /// Stops sharing, which revokes the member's access at once.
  public static func unshare(_ customer: String, with member: String) -> StoreAction {
    StoreAction("unshare", customer, member) {
      try $0.stopSharing(from: $0.customer(customer), with: $0.customer(member))
    }
  }
}

extension Verb {
  static let subscriptions: [Verb] = [
    Verb("cancel CUSTOMER PRODUCT", "Turn auto-renew off") {
      try .cancel($0.customer(), $0.product())
    },
    Verb("resume CUSTOMER PRODUCT", "Turn auto-renew on") {
      try .resume($0.customer(), $0.product())
    },
    Verb("expire CUSTOMER PRODUCT [by-store]", "End a subscription now") {
      try .expire($0.customer(), $0.product(), byStore: $0.flag("by-store"))
    },
    Verb("renew CUSTOMER PRODUCT", "End the period now and charge for the next") {
      try .renew($0.customer(), $0.product())
    },
    Verb("fail-billing [CUSTOMER]", "Make renewals fail") {
      try .failBilling($0.customer(ifMoreThan: 0))
    },
    Verb("fix-billing [CUSTOMER]", "Mend the card and retry at once") {
      try .fixBilling($0.customer(ifMoreThan: 0))
    },
    Verb("grace N days [paid-only] | off", "Give billing failures 3, 16 or 28 days of grace") {
      try $0.flag("off")
        ? .grace(days: nil)
        : .grace(days: $0.days(allowing: StoreState.checkGrace), paidOnly: $0.flag("paid-only"))
    },
    Verb("extend CUSTOMER PRODUCT N days", "Push a renewal date back") {
      try .extend($0.customer(), $0.product(), days: $0.days(allowing: StoreState.checkExtension))
    },
    Verb("extend-all PRODUCT N days [storefronts=USA,DEU] [request=ID]", "Extend every subscriber")
    {
      try .extendAll(
        $0.product(), days: $0.days(allowing: StoreState.checkExtension),
        storefronts: $0.option("storefronts")?.split(separator: ",").map(String.init) ?? [],
        requestId: $0.option("request"))
    },
    Verb("share CUSTOMER MEMBER", "Share purchases with a family member") {
      try .share($0.customer(), with: $0.customer())
    },
    Verb("unshare CUSTOMER MEMBER", "Stop sharing") {
      try .unshare($0.customer(), with: $0.customer())
    },
  ]
}
