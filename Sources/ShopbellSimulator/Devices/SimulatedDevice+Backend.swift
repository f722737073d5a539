import ShopbellEvents
import ShopbellStore

extension SimulatedDevice: StoreBackend {
  /// Launches the app if it was quit, and starts pushing updates.
  public func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) throws -> CancelToken {
    let connection = DeviceConnection()
    let observation = simulator.center.observe(StoreUpdatePushed.self, from: connection) {
      receive($0.update)
    }
    receive(try simulator.transact { $0.connect(connection, to: key) })
    return CancelToken { [simulator, key] in
      observation.cancel()
      simulator.disconnect(connection, from: key)
    }
  }

  /// The products on sale with these ids, for this customer's storefront and locale.
  public func products(for ids: [String]) throws -> [StoreProduct] {
    try call(.loadProducts) { state in
      ids.filter(state.isOnSale).compactMap { state.catalog[$0] }
        .map { state.storeProduct($0, for: key.customer) }
    }
  }

  /// Checks any offer signature, shows the payment sheet, and sells.
  public func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    let order = Order(payment: payment, device: key.device, isAwaited: true)
    try checkOfferSignature(of: payment)
    let before = try call { $0.storefront(of: key.customer) }
    let isConfirmed = try await confirm(order)
    let after = try call { $0.storefrontAtCheckout(of: key.customer) }
    if isConfirmed, after != before, !shouldContinue(after) {
      throw PaymentError(.notInStorefront, "the storefront changed to \(after.countryCode)")
    }
    // A failed sale is returned, not thrown, because what it leaves behind must be committed.
    let result = try call { state -> Result<PurchaseOutcome, PaymentError> in
      let sale =
        isConfirmed
        ? try state.place(order, for: key.customer) : state.cancel(payment, for: key.customer)
      return switch sale {
      case .purchased(let transaction): .success(.purchased(state.delivered(transaction)))
      case .deferred: .success(.deferred)
      case .failed(let error): .failure(error)
      }
    }
    return try result.get()
  }

  /// Finishes a transaction for all the customer's devices.
  public func finish(transactionId: String) throws {
    try call { state in
      if let found = state.transaction(id: transactionId, of: key.customer) { state.finish(found) }
    }
  }

  /// One transaction for each finished non-consumable and each subscription that gives access.
  public func restore() throws -> [Signed<TransactionInfo>] {
    try call(.sync) { $0.restorable(of: key.customer).map($0.delivered) }
  }

  /// What the customer holds now.
  public func snapshot() throws -> PurchaseSnapshot {
    try call { $0.snapshot(of: key.customer) }
  }

  private func confirm(_ order: Order) async throws -> Bool {
    guard sheetDelegate != nil,
      let sheet = try call(nil, { $0.sheet(for: order, of: key.customer) })
    else { return true }
    return await weakSheetDelegate.ask("shouldConfirm", default: true) {
      await $0.device(self, shouldConfirm: sheet)
    }
  }

  private func checkOfferSignature(of payment: Payment) throws {
    let offers = simulator.catalog[payment.productId]?.offers.map(\.terms) ?? []
    guard let id = payment.offerId,
      offers.contains(where: { $0.id == id && $0.type == .promotional })
    else { return }
    guard let signature = payment.offerSignature else {
      throw PaymentError(.missingOfferParameters, "a promotional offer needs a signature")
    }
    guard let verifier = simulator.offerVerifier else {
      if simulator.environment == .localTesting { return }
      throw PaymentError(
        .invalidOfferSignature, "the simulator has no offerVerifier to check the signature with")
    }
    let request = OfferRequest(
      bundleId: simulator.bundleId, productId: payment.productId, offerId: id,
      appAccountToken: payment.appAccountToken)
    let stamp = try Result { try verifier.check(signature, for: request) }
      .mapError { PaymentError(.invalidOfferSignature, String(describing: $0)) }.get()
    try call { try $0.spend(stamp, of: key.customer) }
  }
}

extension StoreState {
  /// The storefront once a move that was set for the middle of a purchase has happened.
  mutating func storefrontAtCheckout(of customer: CustomerKey) -> StorefrontInfo {
    if let code = customers[customer].storefrontAtNextPurchase { move(customer, to: code) }
    return storefront(of: customer)
  }
}
