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
    let payment = Payment(
      productId: product, quantity: quantity, appAccountToken: token, offerId: offer)
    let purchase = CustomerAction.Purchase(
      payment: payment, device: device, date: date, renews: renews, finishes: finishes)
    return StoreAction(.customer(customer, .buy(purchase)))
  }

  /// Redeems an offer code, in any case. Name the product if several have that code.
  public static func redeem(_ customer: String, code: String, product: String? = nil) -> StoreAction
  {
    StoreAction(.customer(customer, .redeem(code: code, product: product)))
  }

  /// Has the customer tap a promoted product in the App Store, which asks the queue's delegate.
  public static func promote(_ customer: String, _ product: String, device: String? = nil)
    -> StoreAction
  {
    StoreAction(.customer(customer, .promote(product: product, device: device)))
  }

  /// Has the customer back out of their next purchase.
  public static func cancelNextPurchase(_ customer: String) -> StoreAction {
    StoreAction(.customer(customer, .cancelNextPurchase))
  }

  /// Holds purchases for a parent's approval, for one customer or with nil for all.
  public static func askToBuy(_ customer: String? = nil, isOn: Bool) -> StoreAction {
    StoreAction(.condition(customer: customer, .askToBuy(isOn: isOn)))
  }

  /// Approves an Ask to Buy request. One that is unanswered for 24 hours lapses.
  public static func approve(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.customer(customer, .approve(product: product)))
  }

  /// Declines an Ask to Buy request. The app is told nothing.
  public static func decline(_ customer: String, _ product: String) -> StoreAction {
    StoreAction(.customer(customer, .decline(product: product)))
  }

  /// Makes purchases fail until ``resolve(_:)``, for one customer or with nil for all.
  public static func interrupt(_ customer: String? = nil) -> StoreAction {
    StoreAction(.condition(customer: customer, .interrupt))
  }

  /// Mends the account, so that each interrupted purchase arrives as a new transaction.
  public static func resolve(_ customer: String? = nil) -> StoreAction {
    StoreAction(.condition(customer: customer, .resolve))
  }

  /// Sets the `appAccountToken` of a purchase. A subscription passes it on to later renewals.
  public static func setToken(
    _ customer: String, _ product: String, to token: UUID, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction(.transaction(customer: customer, product: product, which, .setToken(token)))
  }

  /// Asks for a refund, which ``refund(_:_:which:percent:reason:)`` then grants or
  /// ``declineRefund(_:_:which:)`` refuses. For the current period it turns auto-renew off.
  public static func requestRefund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest,
    reason: ConsumptionRequestReason = .unintendedPurchase
  ) -> StoreAction {
    StoreAction(.transaction(customer: customer, product: product, which, .requestRefund(reason)))
  }

  /// Refunds a purchase, asked for or not, and revokes what it gave.
  public static func refund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest, percent: Int = 100,
    reason: RevocationReason = .other
  ) -> StoreAction {
    StoreAction(
      .transaction(customer: customer, product: product, which, .refund(percent: percent, reason)))
  }

  /// Refuses a refund that was asked for.
  public static func declineRefund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction(.transaction(customer: customer, product: product, which, .declineRefund))
  }

  /// Undoes a refund, as after a dispute. The customer pays again and gets the purchase back.
  public static func reverseRefund(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction(.transaction(customer: customer, product: product, which, .reverseRefund))
  }
}

// In these actions a nil device means all the customer's devices.
extension StoreAction {
  /// Quits the app. Transactions then stay unfinished, and a queue of yours is cut off.
  public static func quit(_ customer: String, device: String? = nil) -> StoreAction {
    StoreAction(.customer(customer, .quit(device: device)))
  }

  /// Starts the app again, which gets all that is unfinished. A queue of yours resumes.
  public static func launch(_ customer: String, device: String? = nil) -> StoreAction {
    StoreAction(.customer(customer, .launch(device: device)))
  }

  /// Installs the app afresh and starts it. A queue of yours gets no more updates: make a new one,
  /// with empty storage.
  public static func reinstall(_ customer: String, device: String? = nil) -> StoreAction {
    StoreAction(.customer(customer, .reinstall(device: device)))
  }

  /// Restores purchases. The timeline tells what comes back.
  public static func restore(_ customer: String) -> StoreAction {
    StoreAction(.customer(customer, .restore))
  }

  /// Finishes the customer's unfinished transactions, of one product or with nil of all.
  public static func finish(_ customer: String, _ product: String? = nil) -> StoreAction {
    StoreAction(.customer(customer, .finish(product: product)))
  }

  /// Delivers a transaction to the running app once more, finished or not.
  public static func redeliver(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction(.transaction(customer: customer, product: product, which, .redeliver))
  }
}
