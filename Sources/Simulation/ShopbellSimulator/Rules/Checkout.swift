import Foundation
import ShopbellStore

/// From an order to a sale.
struct Checkout: StateUser {
  /// How an order ended, short of being impossible.
  enum Sale {
    /// A new transaction, or the existing one if there was nothing to charge for.
    case purchased(TransactionKey)
    case deferred
    case failed(PaymentError)
  }

  let state: StoreState
  let offers: OfferRules
  let deliveries: Deliveries
  let outbox: Outbox
  let family: FamilySharing
  let billing: SubscriptionBilling

  /// Puts an order through the test conditions that can stop it or hold it up.
  func place(_ order: Order, for customer: CustomerKey) throws -> Sale {
    if let error = obstacle(for: customer) { return fail(order, error, for: customer) }
    let product = try prices.sellable(order.payment, to: customer)
    if let existing = transactionToHandBack(for: order, product, to: customer) {
      outbox.note("is handed back \(product.id), and pays nothing", about: customer)
      return .purchased(existing)
    }
    _ = try offers.offers(for: order, product, to: customer)

    if conditions.takeCancellation(of: customer) { return cancel(order, for: customer) }
    if conditions.isOn(.interruptsPurchases, for: customer) {
      heldOrders.hold(order, for: customer, until: nil)
      let error = PaymentError(.unknown, "the purchase was interrupted; the account needs mending")
      return fail(order, error, for: customer)
    }
    if conditions.isOn(.askToBuy, for: customer) || order.payment.simulatesAskToBuy {
      heldOrders.hold(order, for: customer, until: time.now + .day)
      outbox.note("asks to buy \(product.id)", about: customer)
      return .deferred
    }
    return .purchased(try sell(order, to: customer))
  }

  /// Completes an order. It throws before it changes anything, or not at all.
  @discardableResult
  func sell(_ order: Order, to customer: CustomerKey) throws -> TransactionKey {
    let product = try prices.sellable(order.payment, to: customer)
    if let owned = ownedNonConsumable(product, by: customer) { return owned }
    let choice = PlanChoice(
      plan: product, price: prices.price(of: product, for: customer) ?? .zero,
      offers: try offers.offers(for: order, product, to: customer),
      appAccountToken: order.payment.appAccountToken)
    let key =
      product.type == .autoRenewable
      ? try billing.subscribe(customer, to: choice, for: order)
      : sellOnce(choice, to: customer, for: order)
    if let code = order.code { offers.recordUse(ofCode: code, by: customer) }
    return history.latestIssue(of: key)
  }

  func cancel(_ order: Order, for customer: CustomerKey) -> Sale {
    fail(order, PaymentError(.cancelled, "the customer cancelled"), for: customer)
  }

  /// Whether an order gets as far as the payment sheet.
  func asksToConfirm(_ order: Order, of customer: CustomerKey) -> Bool {
    guard let product = prices.catalog[order.payment.productId] else { return false }
    return conditions.showsDialogs && obstacle(for: customer) == nil
      && transactionToHandBack(for: order, product, to: customer) == nil
  }

  /// Makes the move to another storefront that was set for the middle of a purchase, if any.
  func moveAtCheckout(_ customer: CustomerKey) {
    if let code = conditions.storefrontAtNextPurchase(of: customer) { move(customer, to: code) }
  }

  /// With nil, it moves everybody.
  func move(_ customer: CustomerKey?, to code: String) {
    conditions.setStorefront(code, for: customer)
    let summary = customer == nil ? "the storefront is \(code)" : "moves to the \(code) storefront"
    outbox.note(summary, about: customer)
    deliveries.tell(customer, .storefront)
  }

  /// Completes the interrupted purchases of one customer, or with nil of all, whose account is
  /// mended. Each arrives as a new transaction.
  func resumeInterrupted(of customer: CustomerKey?) {
    for key in customer.map({ [$0] }) ?? heldOrders.customers
    where !conditions.isOn(.interruptsPurchases, for: key) {
      for order in heldOrders.takeInterrupted(of: key) {
        do {
          try sell(order, to: key)
        } catch {
          outbox.note("does not get \(order.payment.productId): \(error)", about: key)
        }
      }
    }
  }

  private func obstacle(for customer: CustomerKey) -> PaymentError? {
    let isBlocked = conditions.isOn(.blocksPayments, for: customer)
    return conditions.injectedError(for: .purchase)
      ?? (isBlocked ? PaymentError(.notAllowed, "payments are switched off") : nil)
  }

  /// The store charges nothing for what is owned, or is paid for and still unfinished.
  private func transactionToHandBack(
    for order: Order, _ product: CatalogProduct, to customer: CustomerKey
  ) -> TransactionKey? {
    if let owned = ownedNonConsumable(product, by: customer) { return owned }
    if let key = subscriptions.own(of: customer, inGroup: product.groupId),
      !subscriptions[key].hasEnded
    {
      let hasOffer = order.code != nil || order.payment.offerId != nil
      return subscriptions[key].isSettled(on: product.id) && !hasOffer
        ? history.latestIssue(of: subscriptions[key].latest) : nil
    }
    // A purchase from outside a real app never meets that app's queue.
    guard order.isAwaited || !devices.hasOwnApp(customer) else { return nil }
    return deliveries.unfinished(of: customer).last {
      history[$0].productId == product.id && history[$0].revocation == nil
        && history[$0].sharedFrom == nil
        && deliveries.reaches($0, DeviceKey(customer: customer, place: order.device))
    }
  }

  private func ownedNonConsumable(_ product: CatalogProduct, by customer: CustomerKey)
    -> TransactionKey?
  {
    product.type == .nonConsumable ? history.owned(product.id, by: customer).last : nil
  }

  private func sellOnce(_ choice: PlanChoice, to customer: CustomerKey, for order: Order)
    -> TransactionKey
  {
    let (id, offer, quantity) = (choice.plan.id, choice.offers.first, order.payment.quantity)
    let price = Money(thousandths: (offer?.price ?? choice.price).thousandths * Int64(quantity))
    let key = history.add(
      TransactionRecord(
        owner: customer, productId: id, type: choice.plan.type,
        storefront: conditions.storefront(of: customer).countryCode, purchaseDate: time.now,
        price: price, quantity: quantity, offer: offer, appAccountToken: choice.appAccountToken,
        device: order.device))
    deliveries.deliver(key, for: order)
    let what = quantity == 1 ? id : "\(quantity) × \(id)"
    outbox.announce(
      Notice(.oneTimeCharge), "buys \(what)\(offer.phrase)", transaction: key, charged: price)
    family.follow(key)
    return key
  }

  private func fail(_ order: Order, _ error: PaymentError, for customer: CustomerKey) -> Sale {
    outbox.note("does not get \(order.payment.productId): \(error.reason)", about: customer)
    return .failed(error)
  }
}
