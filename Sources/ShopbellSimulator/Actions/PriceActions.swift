import ShopbellStore

extension StoreAction {
  /// Sets a price, in one storefront or with nil in all. Subscribers keep a lower price of theirs.
  public static func price(_ product: String, _ amount: Money, storefront: String? = nil)
    -> StoreAction
  {
    StoreAction("price", product, "\(amount)", option("storefront", storefront)) {
      try $0.setPrice(
        amount, of: product, in: storefront, raisesSubscribers: false, needsConsent: nil)
    }
  }

  /// Raises a plan's price for its subscribers too, from their next renewal.
  /// With `needsConsent` nil, Apple's thresholds decide whether they are asked or only told.
  public static func raisePrice(
    _ product: String, to amount: Money, storefront: String? = nil, needsConsent: Bool? = nil
  ) -> StoreAction {
    StoreAction(
      "raise-price", product, "\(amount)", option("storefront", storefront),
      option("consent", needsConsent?.word)
    ) {
      try $0.setPrice(
        amount, of: product, in: storefront, raisesSubscribers: true, needsConsent: needsConsent)
    }
  }

  /// Asks one subscriber for consent, with no change of price.
  public static func askConsent(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("ask-consent", customer, product) { state in
      let key = try state.activeSubscription(customer, product)
      let billing = state.subscriptions[key].billing
      state.giveNotice(to: key, of: billing.priceRise?.price ?? billing.price, needsConsent: true)
    }
  }

  /// Agrees to a pending price rise.
  public static func acceptPrice(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("accept-price", customer, product) {
      try $0.answerPriceRise(of: $0.liveSubscription(customer, product), consents: true)
    }
  }

  /// Refuses a pending price rise, which turns auto-renew off.
  public static func declinePrice(_ customer: String, _ product: String) -> StoreAction {
    StoreAction("decline-price", customer, product) {
      try $0.answerPriceRise(of: $0.liveSubscription(customer, product), consents: false)
    }
  }

  /// Takes a product off sale. Its subscriptions expire at the end of their period.
  public static func withdraw(_ product: String) -> StoreAction {
    StoreAction("withdraw", product) { try $0.setOnSale(false, product) }
  }

  /// Puts a withdrawn product on sale again.
  public static func relist(_ product: String) -> StoreAction {
    StoreAction("relist", product) { try $0.setOnSale(true, product) }
  }
}

extension Verb {
  static let prices: [Verb] = [
    Verb("price PRODUCT AMOUNT [storefront=CODE]", "Set the price for new buyers") {
      try .price(
        $0.product(), $0.money(), storefront: $0.option("storefront") { try $0.storefront() })
    },
    Verb(
      "raise-price PRODUCT AMOUNT [storefront=CODE] [consent=on|off]",
      "Raise the price for subscribers too"
    ) {
      try .raisePrice(
        $0.product(), to: $0.money(), storefront: $0.option("storefront") { try $0.storefront() },
        needsConsent: $0.option("consent") { try $0.onOrOff() })
    },
    Verb("ask-consent CUSTOMER PRODUCT", "Ask for price consent, with no change of price") {
      try .askConsent($0.customer(), $0.product())
    },
    Verb("accept-price CUSTOMER PRODUCT", "Agree to a price rise") {
      try .acceptPrice($0.customer(), $0.product())
    },
    Verb("decline-price CUSTOMER PRODUCT", "Refuse a price rise") {
      try .declinePrice($0.customer(), $0.product())
    },
    Verb("withdraw PRODUCT", "Take a product off sale") { try .withdraw($0.product()) },
    Verb("relist PRODUCT", "Put it on sale again") { try .relist($0.product()) },
  ]
}
