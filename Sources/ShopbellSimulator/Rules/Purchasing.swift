import Foundation
import ShopbellStore

/// From an order to a sale.
extension StoreState {
  /// Puts an order through the test conditions that can stop it or hold it up.
  mutating func place(_ order: Order, for customer: CustomerKey) throws -> Sale {
    let id = order.payment.productId
    if let error = injectedError(for: .purchase) { return fail(id, error, for: customer) }
    if isOn(.blocksPayments, for: customer) {
      return fail(id, PaymentError(.notAllowed, "payments are switched off"), for: customer)
    }
    let product = try sellable(order.payment, to: customer)
    if let existing = transactionToHandBack(for: order, product, to: customer) {
      note("is handed back \(id), and pays nothing", about: customer)
      return .purchased(existing)
    }
    _ = try offers(for: order, product, to: customer)

    if customers[customer].cancelsNextPurchase {
      customers[customer].cancelsNextPurchase = false
      return cancel(order.payment, for: customer)
    }
    if isOn(.interruptsPurchases, for: customer) {
      hold(order, for: customer, until: nil)
      let error = PaymentError(.unknown, "the purchase was interrupted; the account needs mending")
      return fail(id, error, for: customer)
    }
    if isOn(.askToBuy, for: customer) || order.payment.simulatesAskToBuy {
      hold(order, for: customer, until: now + .day)
      note("asks to buy \(id)", about: customer)
      return .deferred
    }
    return .purchased(try sell(order, to: customer))
  }

  /// Completes an order. It throws before it changes anything, or not at all.
  mutating func sell(_ order: Order, to customer: CustomerKey) throws -> TransactionKey {
    let product = try sellable(order.payment, to: customer)
    if let owned = ownedNonConsumable(product, by: customer) { return owned }
    let offers = try offers(for: order, product, to: customer)
    let key =
      product.type == .autoRenewable
      ? try subscribe(customer, to: product, offers: offers, order: order)
      : sellOneTime(product, to: customer, offer: offers.first, order: order)
    if let code = order.code { customers[customer].redeemedCodes.append(code) }
    return key
  }

  mutating func cancel(_ payment: Payment, for customer: CustomerKey) -> Sale {
    fail(payment.productId, PaymentError(.cancelled, "the customer cancelled"), for: customer)
  }

  /// Enters a transaction in its owner's history, and delivers it to their app.
  mutating func enter(_ record: TransactionRecord, order: Order? = nil) -> TransactionKey {
    let (key, owner) = (transactions.append(record), record.owner)
    customers[owner].transactions.append(key)
    if record.type == .nonConsumable || record.type == .nonRenewing {
      customers[owner].lasting.append(key)
    }
    let standInFinishes = !customers[owner].hasOwnApp && customers[owner].isAppRunning
    if !standInFinishes || order?.leavesUnfinished == true {
      customers[owner].unfinished.append(key)
      tell(
        owner, .newTransaction(key, exceptDevice: order?.isAwaited == true ? order?.device : nil))
    }
    return key
  }

  func sellable(_ payment: Payment, to customer: CustomerKey) throws -> CatalogProduct {
    guard let product = catalog[payment.productId] else {
      throw PaymentError(.productUnavailable, catalog.complaint(aboutUnknown: payment.productId))
    }
    guard isOnSale(product.id) else {
      throw PaymentError(.productUnavailable, "\(product.id) is withdrawn from sale")
    }
    guard listPrice(of: product, for: customer) != nil else {
      throw PaymentError(
        .productUnavailable, "\(product.id) cannot be sold: its price in the catalog is empty")
    }
    let isCountable = product.type == .consumable || product.type == .nonRenewing
    guard (1...(isCountable ? 10 : 1)).contains(payment.quantity) else {
      let allowed = isCountable ? "from 1 to 10" : "1"
      throw PaymentError(
        .invalidQuantity,
        "the quantity of \(product.id) must be \(allowed), not \(payment.quantity)")
    }
    return product
  }

  /// The store charges nothing for what is owned, or is paid for and still unfinished.
  func transactionToHandBack(
    for order: Order, _ product: CatalogProduct, to customer: CustomerKey
  ) -> TransactionKey? {
    if let owned = ownedNonConsumable(product, by: customer) { return owned }
    if let key = ownSubscription(of: customer, inGroup: product.groupId),
      !subscriptions[key].hasEnded
    {
      let billing = subscriptions[key].billing
      let asksNothingNew =
        billing.phase == .active && billing.productId == product.id
        && billing.nextProductId == product.id && order.code == nil && order.payment.offerId == nil
      return asksNothingNew ? subscriptions[key].latest : nil
    }
    // A purchase from outside a real app never meets that app's queue.
    guard order.isAwaited || !customers[customer].hasOwnApp else { return nil }
    return unfinished(of: customer, on: order.device).last {
      transactions[$0].productId == product.id && transactions[$0].revocation == nil
        && transactions[$0].sharedFrom == nil
    }
  }

  private func ownedNonConsumable(_ product: CatalogProduct, by customer: CustomerKey)
    -> TransactionKey?
  {
    guard product.type == .nonConsumable else { return nil }
    return customers[customer].lasting.last {
      transactions[$0].productId == product.id && transactions[$0].revocation == nil
    }
  }

  private mutating func sellOneTime(
    _ product: CatalogProduct, to customer: CustomerKey, offer: StoreOffer?, order: Order
  ) -> TransactionKey {
    let quantity = order.payment.quantity
    let each = offer?.price ?? listPrice(of: product, for: customer) ?? .zero
    let price = Money(thousandths: each.thousandths * Int64(quantity))
    let key = enter(
      TransactionRecord(
        owner: customer, productId: product.id, type: product.type,
        storefront: storefront(of: customer).countryCode, purchaseDate: now, price: price,
        quantity: quantity, offer: offer, appAccountToken: order.payment.appAccountToken,
        device: order.device),
      order: order)
    let what = quantity == 1 ? product.id : "\(quantity) × \(product.id)"
    announce(
      Notice(.oneTimeCharge), "buys \(what)\(offer.phrase)", transaction: key, charged: price)
    for member in customers[customer].family { share(transaction: key, with: member) }
    return key
  }

  private mutating func fail(_ id: String, _ error: PaymentError, for customer: CustomerKey) -> Sale
  {
    note("does not get \(id): \(error.reason)", about: customer)
    return .failed(error)
  }
}
