import ShopbellStore

/// Plays the customer at the store's payment sheet. With no delegate, the customer confirms.
public protocol PaymentSheetDelegate: AnyObject, Sendable {
  /// Whether the customer confirms. Answering no cancels the purchase.
  func device(_ device: SimulatedDevice, shouldConfirm sheet: PaymentSheet) async -> Bool
}

extension StoreState {
  /// The sheet for an order, found by selling it and taking the sale back.
  /// There is none when dialogs are off, or when the order has nothing to confirm.
  mutating func sheet(for order: Order, of customer: CustomerKey) -> PaymentSheet? {
    guard store.conditions.showsDialogs, injectedError(for: .purchase) == nil,
      !isOn(.blocksPayments, for: customer), let product = catalog[order.payment.productId],
      transactionToHandBack(for: order, product, to: customer) == nil
    else { return nil }
    let shown = storeProduct(product, for: customer)
    let (firstNewTransaction, firstNewEntry) = (transactions.count, outbox.entries.count)
    defer { rollBack() }
    guard let key = try? sell(order, to: customer) else { return nil }
    let (isNew, entries) = (key >= firstNewTransaction, outbox.entries[firstNewEntry...])
    return PaymentSheet(
      product: shown, payment: order.payment, offer: isNew ? transactions[key].offer : nil,
      amountDue: entries.map(\.charged).reduce(.zero, +),
      refund: entries.map(\.refunded).reduce(.zero, +), startsAtRenewal: !isNew)
  }

  func storeProduct(_ product: CatalogProduct, for customer: CustomerKey) -> StoreProduct {
    var shown = product.storeProduct(
      storefront: storefront(of: customer),
      locale: customers[customer].locale ?? store.conditions.locale)
    shown.price = listPrice(of: product, for: customer)
    shown.subscription?.isEligibleForIntroOffer = isEligibleForIntroOffer(
      customer, inGroup: product.groupId)
    return shown
  }
}
