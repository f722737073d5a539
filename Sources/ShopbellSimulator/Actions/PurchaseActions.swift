import Foundation
import ShopbellStore

extension StoreAction {
  /// Buys a product. Another plan of a group is a plan change, and the current plan withdraws a
  /// pending change. An app of your own gets it as a purchase made outside the app.
  ///
  /// - Parameters:
  ///   - customer: Who buys.
  ///   - product: What they buy.
  ///   - quantity: How many.
  ///   - token: The `appAccountToken`.
  ///   - offer: The id of a promotional or win-back offer. Here it needs no signature.
  ///   - device: The device that gets a consumable.
  ///   - date: An earlier date to buy at. Renewals since then happen at once.
  ///   - renews: Whether a subscription keeps auto-renew on.
  ///   - finishes: Whether the stand-in app finishes it.
  public static func buy(
    _ customer: String, _ product: String, quantity: Int = 1, token: UUID? = nil,
    offer: String? = nil, device: String? = nil, date: Date? = nil, renews: Bool = true,
    finishes: Bool = true
  ) -> StoreAction {
    StoreAction(
      "buy", customer, product, option("quantity", quantity == 1 ? nil : quantity),
      option("token", token?.word), option("offer", offer), option("device", device),
      option("date", date?.iso8601Text), renews ? nil : "no-renewal", finishes ? nil : "unfinished"
    ) { state in
      let key = try state.customer(customer)
      let order = Order(
        payment: Payment(
          productId: product, quantity: quantity, appAccountToken: token, offerId: offer),
        device: try device.map { try state.device($0, of: key) } ?? 0, leavesUnfinished: !finishes)
      try state.buy(order, for: key, on: date, renews: renews)
    }
  }

  /// Redeems an offer code, in any case. Name the product if several have that code.
  public static func redeem(_ customer: String, code: String, product: String? = nil) -> StoreAction
  {
    StoreAction("redeem", customer, code, option("product", product)) {
      try $0.redeem(code, productId: product, for: $0.customer(customer), device: 0)
    }
  }

  /// Has the customer tap a promoted product in the App Store, which asks the queue's delegate.
  public static func promote(_ customer: String, _ product: String, device: String? = nil)
    -> StoreAction
  {
    StoreAction("promote", customer, product, option("device", device)) { state in
      let key = try state.customer(customer)
      try state.promote(product, to: key, device: state.device(device, of: key))
    }
  }

  /// Has the customer back out of their next purchase.
  public static func cancelNextPurchase(_ customer: String) -> StoreAction {
    StoreAction("cancel-next-purchase", customer) { state in
      let key = try state.customer(customer)
      state.customers[key].cancelsNextPurchase = true
      state.note("will back out of their next purchase", about: key)
    }
  }

  /// Holds purchases for a parent's approval, for one customer or with nil for all.
  public static func askToBuy(_ customer: String? = nil, isOn: Bool) -> StoreAction {
    StoreAction("ask-to-buy", customer, isOn.word) {
      try $0.set(.askToBuy, isOn, for: customer, "Ask to Buy is \(isOn.word)")
    }
  }

  /// Approves an Ask to Buy request. One that is unanswered for 24 hours lapses.
  public static func approve(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("approve", customer, product) { try $0.approve(customer, product) }
  }

  /// Declines an Ask to Buy request. The app is told nothing.
  public static func decline(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("decline", customer, product) { try $0.decline(customer, product) }
  }

  /// Makes purchases fail until ``resolve(_:)``, for one customer or with nil for all.
  public static func interrupt(_ customer: String? = nil) -> StoreAction {
    StoreAction("interrupt", customer) {
      try $0.set(.interruptsPurchases, true, for: customer, "purchases are interrupted")
    }
  }

  /// Mends the account, so that each interrupted purchase arrives as a new transaction.
  public static func resolve(_ customer: String? = nil) -> StoreAction {
    StoreAction("resolve", customer) { state in
      for key in try state.set(.interruptsPurchases, false, for: customer, "the account is mended")
      {
        state.resumeInterruptedPurchases(of: key)
      }
    }
  }

  /// Sets the `appAccountToken` of a purchase. A subscription passes it on to later renewals.
  public static func setToken(
    _ customer: String, _ product: String, to token: UUID, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction("set-token", customer, product, token.word, which.word) {
      try $0.setAppAccountToken(token, of: $0.transaction(customer, product, which))
    }
  }
}

extension Verb {
  static let purchases: [Verb] = [
    Verb(
      "buy CUSTOMER PRODUCT [quantity=N] [token=UUID] [offer=ID] [device=NAME] [date=DATE] "
        + "[no-renewal] [unfinished]", "Buy, change plan, or withdraw a pending change"
    ) {
      let (customer, product) = (try $0.customer(), try $0.product())
      return try .buy(
        customer, product, quantity: $0.option("quantity") { try $0.number() } ?? 1,
        token: $0.option("token") { try $0.uuid() },
        offer: $0.option("offer") { try $0.offer(of: product) },
        device: $0.option("device"), date: $0.option("date") { try $0.date() },
        renews: !$0.flag("no-renewal"), finishes: !$0.flag("unfinished"))
    },
    Verb("redeem CUSTOMER CODE [product=ID]", "Redeem an offer code") {
      try .redeem(
        $0.customer(), code: $0.code(), product: $0.option("product") { try $0.product() })
    },
    Verb("promote CUSTOMER PRODUCT [device=NAME]", "Tap a promoted product in the App Store") {
      try .promote($0.customer(), $0.product(), device: $0.option("device"))
    },
    Verb("cancel-next-purchase CUSTOMER", "Back out at the next payment sheet") {
      try .cancelNextPurchase($0.customer())
    },
    Verb("ask-to-buy [CUSTOMER] on|off", "Hold purchases for a parent's approval") {
      try .askToBuy($0.customer(ifMoreThan: 1), isOn: $0.onOrOff())
    },
    Verb("approve CUSTOMER PRODUCT", "Approve a request; unanswered, it lapses in 24 hours") {
      try .approve($0.customer(), $0.product())
    },
    Verb("decline CUSTOMER PRODUCT", "Decline a request") {
      try .decline($0.customer(), $0.product())
    },
    Verb("interrupt [CUSTOMER]", "Make purchases fail until the account is mended") {
      try .interrupt($0.customer(ifMoreThan: 0))
    },
    Verb("resolve [CUSTOMER]", "Mend the account, which completes those purchases") {
      try .resolve($0.customer(ifMoreThan: 0))
    },
    Verb("set-token CUSTOMER PRODUCT UUID [WHICH]", "Set a purchase's appAccountToken") {
      try .setToken($0.customer(), $0.product(), to: $0.uuid(), which: $0.transactionChoice())
    },
  ]
}
