import ShopbellStore

// In these actions the product names a subscription: any plan of its group will do.
extension StoreAction {
  /// Turns auto-renew off. In grace or billing retry, that ends the subscription at once.
  public static func cancel(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .cancel))
  }

  /// Turns auto-renew back on, before the period has ended.
  public static func resume(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .resume))
  }

  /// Ends a subscription now: as if cancelled, or `byStore` for a cause that the store keeps quiet.
  public static func expire(_ customer: String, _ product: String, byStore: Bool = false)
    -> StoreAction
  {
    StoreAction(
      .subscription(customer: customer, product: product, .expire(byStore ? .other : .cancelled)))
  }

  /// Ends a subscription now, with no `expirationIntent` in its renewal info.
  public static func expireWithoutIntent(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .expire(nil)))
  }

  /// Ends the current period now and charges for the next, with auto-renew on.
  public static func renew(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .renew))
  }

  /// Delivers the current period again, free, under a new transaction id and with the same
  /// `webOrderLineItemId`. Both ids stay in the history.
  public static func reissue(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .reissue))
  }

  /// Makes renewals fail into billing retry, for one customer or with nil for all.
  public static func failBilling(_ customer: String? = nil) -> StoreAction {
    StoreAction(.condition(customer: customer, .failBilling))
  }

  /// Mends the card, and at once retries whatever is in grace or retry.
  public static func fixBilling(_ customer: String? = nil) -> StoreAction {
    StoreAction(.condition(customer: customer, .fixBilling))
  }

  /// Gives later billing failures 3, 16 or 28 days of grace, or with nil none.
  /// With `paidOnly`, the end of a free period gets none.
  public static func grace(days: Int?, paidOnly: Bool = false) -> StoreAction {
    StoreAction(.store(.grace(days: days, paidOnly: paidOnly)))
  }

  /// Pushes a renewal date back by 1 to 90 days, at most twice in 365 days.
  public static func extend(_ customer: String, _ product: String, days: Int) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .extend(days: days)))
  }

  /// Extends every eligible subscriber of a plan, in the given storefronts or else in all.
  /// `requestId` is repeated in the summary notification.
  public static func extendAll(
    _ product: String, days: Int, storefronts: [String] = [], requestId: String? = nil
  ) -> StoreAction {
    StoreAction(
      .product(product, .extendAll(days: days, storefronts: storefronts, requestId: requestId)))
  }

  /// Makes the next mass extension fail for one subscriber, or with nil for each.
  public static func failNextExtension(_ customer: String? = nil) -> StoreAction {
    StoreAction(.condition(customer: customer, .failNextExtension))
  }

  /// Shares a customer's shareable purchases, past and future, with a family member.
  public static func share(_ customer: String, with member: String) -> StoreAction {
    StoreAction(.customer(customer, .share(member: member)))
  }

  /// Stops sharing, which revokes the member's access at once.
  public static func unshare(_ customer: String, with member: String) -> StoreAction {
    StoreAction(.customer(customer, .unshare(member: member)))
  }
}

extension StoreAction {
  /// Sets a price, in one storefront or with nil in all. Subscribers keep a lower price of theirs.
  public static func price(_ product: String, _ amount: Money, storefront: String? = nil)
    -> StoreAction
  {
    StoreAction(.product(product, .price(amount, storefront: storefront)))
  }

  /// Raises a plan's price for its subscribers too, from their next renewal.
  /// With `needsConsent` nil, Apple's thresholds decide whether they are asked or only told.
  public static func raisePrice(
    _ product: String, to amount: Money, storefront: String? = nil, needsConsent: Bool? = nil
  ) -> StoreAction {
    StoreAction(
      .product(product, .raisePrice(amount, storefront: storefront, needsConsent: needsConsent)))
  }

  /// Asks one subscriber for consent, with no change of price.
  public static func askConsent(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .askConsent))
  }

  /// Agrees to a pending price rise.
  public static func acceptPrice(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .acceptPrice))
  }

  /// Refuses a pending price rise, which turns auto-renew off.
  public static func declinePrice(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.subscription(customer: customer, product: product, .declinePrice))
  }

  /// Takes a product off sale. Its subscriptions expire at the end of their period.
  public static func withdraw(_ product: String) -> StoreAction {
    StoreAction(.product(product, .withdraw))
  }

  /// Puts a withdrawn product on sale again.
  public static func relist(_ product: String) -> StoreAction {
    StoreAction(.product(product, .relist))
  }
}
