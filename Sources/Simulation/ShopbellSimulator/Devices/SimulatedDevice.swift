import Foundation
import ShopbellEvents
import ShopbellStore

/// One customer's device: the backend to give a `PaymentQueue`.
///
/// ```swift
/// let queue = PaymentQueue(backend: try store.device(for: "alice"))
/// ```
///
/// A consumable goes only to the device that bought it, and everything else goes to each of the
/// customer's devices. Finishing a transaction on one finishes it on all.
///
/// While its app is quit, a device pushes nothing and every call but `connect` fails, as if the
/// process were gone. Once the store is wiped, every call fails.
public final class SimulatedDevice: StoreBackend {
  static let defaultName: String = "phone"

  /// The store that the device talks to.
  public let simulator: StoreSimulator
  /// Whose device it is.
  public let customer: String
  /// The device's name among that customer's devices.
  public let name: String

  /// The customer's answers to the store's other sheets, such as the one for refunds.
  public let sheets: DeviceSheets = DeviceSheets()

  let key: DeviceKey
  private let wipeCount: Int
  private let weakSheetDelegate: WeakDelegate<any PaymentSheetDelegate>

  init(simulator: StoreSimulator, customer: String, name: String, key: DeviceKey, wipeCount: Int) {
    self.wipeCount = wipeCount
    self.simulator = simulator
    self.customer = customer
    self.name = name
    self.key = key
    weakSheetDelegate = WeakDelegate(center: simulator.center)
  }

  /// Who answers the payment sheet. It is held weakly.
  public var sheetDelegate: (any PaymentSheetDelegate)? {
    get { weakSheetDelegate.value }
    set { weakSheetDelegate.value = newValue }
  }

  /// Launches the app if it was quit, and starts pushing updates.
  public func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) throws -> CancelToken {
    let connection = DeviceConnection()
    let observation = simulator.center.observe(StoreUpdatePushed.self, from: connection) {
      receive($0.update)
    }
    receive(try transact { $0.deliveries.connect(connection, to: key) })
    return CancelToken { [simulator, key] in
      observation.cancel()
      simulator.store.changeUnstored { $0.deliveries.disconnect(connection, from: key) }
    }
  }

  /// The products on sale with these ids, for this customer's storefront and locale.
  public func products(for ids: [String]) throws -> [StoreProduct] {
    try call(.loadProducts) { store in
      ids.compactMap(store.state.prices.productOnSale).map { show($0, in: store) }
    }
  }

  /// Checks any offer signature, shows the payment sheet, and sells.
  public func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    try checkOfferSignature(of: payment)
    let before = try call { $0.state.conditions.storefront(of: key.customer) }
    let isConfirmed = try await confirm(payment)
    if let after = try moveAtCheckout(from: before), isConfirmed, !shouldContinue(after) {
      throw PaymentError(.notInStorefront, "the storefront changed to \(after.countryCode)")
    }
    // A failed sale is returned, not thrown, because what it leaves behind must be committed.
    let result = try call { store -> Result<PurchaseOutcome, PaymentError> in
      let sale =
        isConfirmed
        ? try store.checkout.place(order(payment), for: key.customer)
        : store.checkout.cancel(order(payment), for: key.customer)
      return switch sale {
      case .purchased(let sold): .success(.purchased(store.deliveries.transaction(sold)))
      case .deferred: .success(.deferred)
      case .failed(let error): .failure(error)
      }
    }
    return try result.get()
  }

  /// Finishes a transaction for all the customer's devices.
  public func finish(transactionId: String) throws {
    try call { store in transaction(id: transactionId, in: store).map(store.deliveries.finish) }
  }

  /// One transaction for each finished non-consumable and each subscription that gives access.
  public func restore() throws -> [Signed<TransactionInfo>] {
    try call(.sync) { $0.apps.restorable(of: key.customer).map($0.deliveries.transaction) }
  }

  /// What the customer holds now.
  public func snapshot() throws -> PurchaseSnapshot {
    try call { $0.apps.snapshot(of: key.customer) }
  }

  /// The state of each subscription that the customer has or has had.
  public func subscriptions() throws -> [SubscriptionSummary] {
    try call(.subscriptionStatus, summaries)
  }

  /// The subscriptions that the store's own management sheet would list: those not yet ended.
  public func manageSubscriptions() throws -> [SubscriptionSummary] {
    try call(.manageSubscriptions, summaries).filter {
      $0.state != .expired && $0.state != .revoked
    }
  }

  /// The customer's purchase of the app itself.
  public func appTransaction() throws -> Signed<AppTransactionInfo> {
    try call(.appTransaction) {
      $0.deliveries.forDevice($0.accounts.appTransaction(of: key.customer))
    }
  }

  /// Asks for a refund, as the store's refund sheet does. An action then grants or declines it.
  public func requestRefund(
    transactionId: String, reason: ConsumptionRequestReason = .unintendedPurchase
  ) throws {
    try call(.refundRequest) { store in
      guard let found = transaction(id: transactionId, in: store),
        store.state.history[found].sharedFrom == nil
      else {
        throw PaymentError(.refundFailed, "\(customer) did not pay for that transaction")
      }
      try store.transactions.perform(.requestRefund(reason), on: found)
    }
  }

  /// Redeems an offer code, as the store's code sheet does. The transaction comes as an update.
  public func redeem(code: String) throws { _ = try redeemAndReport(code: code) }

  /// Returns the transaction, unless the sale was held up.
  func redeemAndReport(code: String) throws -> Signed<TransactionInfo>? {
    try call(.offerCodeRedeem) { store in
      let order = try store.offers.order(forCode: code, productId: nil, device: key.place)
      guard case .purchased(let sold) = try store.checkout.place(order, for: key.customer) else {
        return nil
      }
      return store.deliveries.transaction(sold)
    }
  }

  /// Every transaction that reaches this device, oldest first.
  package func history() throws -> [(transaction: Signed<TransactionInfo>, isFinished: Bool)] {
    try call { store in
      let deliveries = store.deliveries
      return store.accounts.transactions(of: key.customer).filter { deliveries.reaches($0, key) }
        .map { (deliveries.transaction($0), deliveries.isFinished($0)) }
    }
  }

  package func records() throws -> DeviceRecords { try call { $0.state.devices.records(on: key) } }

  func changeRecords(_ change: DeviceRecords.Change) throws -> DeviceRecords {
    try call { DeviceRecordKeeper(store: $0, device: key).apply(change) }
  }

  /// The bytes of the receipt that the device holds: PKCS #7, or JSON if the store has no signer.
  func receipt(for deviceId: UUID) throws -> Data? {
    let id = withUnsafeBytes(of: deviceId.uuid) { Data($0) }
    let (receipt, signer) = try call { ($0.state.devices.receipt(on: key), $0.payloads.signer) }
    return try receipt.map { try signer?.sign($0, deviceId: id) ?? JSONEncoder().encode($0) }
  }

  /// The sheet that a payment would show, found by making the sale and taking it back. There is
  /// none when dialogs are off, or when there is nothing to confirm.
  package func sheet(for payment: Payment) throws -> PaymentSheet? {
    try call { store in
      guard store.checkout.asksToConfirm(order(payment), of: key.customer),
        let product = simulator.catalog[payment.productId].map({ show($0, in: store) })
      else { return nil }
      let (firstNew, firstEntry) = (store.state.history.nextKey, store.outbox.entries.count)
      defer { store.rollBack() }
      guard let sold = try? store.checkout.sell(order(payment), to: key.customer) else {
        return nil
      }
      let (isNew, entries) = (sold >= firstNew, store.outbox.entries[firstEntry...])
      return PaymentSheet(
        product: product, payment: payment, offer: isNew ? store.state.history[sold].offer : nil,
        amountDue: entries.map(\.charged).reduce(.zero, +),
        refund: entries.map(\.refunded).reduce(.zero, +), startsAtRenewal: !isNew)
    }
  }

  /// Makes any move that was set for the middle of the next purchase. Returns the storefront if it
  /// is no longer `before`, which by default is the one at this call.
  package func moveAtCheckout(from before: StorefrontInfo? = nil) throws -> StorefrontInfo? {
    try call { store in
      let before = before ?? store.state.conditions.storefront(of: key.customer)
      store.checkout.moveAtCheckout(key.customer)
      let after = store.state.conditions.storefront(of: key.customer)
      return after == before ? nil : after
    }
  }

  /// Runs `body` under the store's lock, unless a wipe has taken this device away.
  func transact<Value: Sendable>(_ body: (StoreRules) throws -> Value) throws -> Value {
    try simulator.transact { store in
      guard store.wipeCount == wipeCount else {
        throw PaymentError(.system, "the store was wiped; ask it for \(customer)'s \(name) again")
      }
      return try body(store)
    }
  }

  /// Runs one request from the app, unless the app is quit or an error is injected into it.
  private func call<Value: Sendable>(
    _ call: SimulatedCall? = nil, _ body: (StoreRules) throws -> Value
  )
    throws -> Value
  {
    try transact { store in
      guard store.state.devices.isRunning(key) else {
        throw PaymentError(.system, "the app on \(customer)'s \(name) is not running")
      }
      if let error = call.flatMap(store.state.conditions.injectedError) { throw error }
      return try body(store)
    }
  }

  private func order(_ payment: Payment) -> Order {
    Order(payment: payment, device: key.place, isAwaited: true)
  }

  private func transaction(id: String, in store: StoreRules) -> TransactionKey? {
    store.accounts.transaction(id: id).flatMap {
      store.accounts.owner(of: $0) == key.customer ? $0 : nil
    }
  }

  private func summaries(in store: StoreRules) -> [SubscriptionSummary] {
    store.accounts.subscriptions(of: key.customer).map {
      SubscriptionSummary(
        state: $0.state, transaction: store.deliveries.forDevice($0.transaction),
        renewalInfo: store.deliveries.forDevice($0.renewalInfo))
    }
  }

  private func show(_ product: CatalogProduct, in store: StoreRules) -> StoreProduct {
    let (conditions, owner) = (store.state.conditions, key.customer)
    var shown = product.storeProduct(
      storefront: conditions.storefront(of: owner), locale: conditions.locale(of: owner))
    shown.price = store.state.prices.price(of: product, for: owner)
    shown.subscription?.isEligibleForIntroOffer =
      store.offers.isEligibleForIntroOffer(owner, inGroup: product.groupId)
    return shown
  }

  private func confirm(_ payment: Payment) async throws -> Bool {
    guard sheetDelegate != nil, let sheet = try sheet(for: payment) else { return true }
    return await weakSheetDelegate.ask("shouldConfirm", default: true) {
      await $0.device(self, shouldConfirm: sheet)
    }
  }

  private func checkOfferSignature(of payment: Payment) throws {
    guard let id = payment.offerId, let offers = simulator.catalog[payment.productId]?.offers,
      offers.contains(where: { $0.terms.id == id && $0.terms.type == .promotional })
    else { return }
    guard let signature = payment.offerSignature else {
      throw PaymentError(.missingOfferParameters, "a promotional offer needs a signature")
    }
    guard let verifier = simulator.offerVerifier else {
      if simulator.environment == .localTesting { return }
      throw PaymentError(
        .invalidOfferSignature, "the simulator has no offerVerifier to check the signature with")
    }
    var request = OfferRequest(
      bundleId: simulator.bundleId, productId: payment.productId, offerId: id,
      appAccountToken: payment.appAccountToken)
    request.applicationUsername = payment.applicationUsername
    let stamp = try Result { try verifier.check(signature, for: request) }
      .mapError { PaymentError(.invalidOfferSignature, String(describing: $0)) }.get()
    try call { try $0.offers.spend(stamp, of: key.customer) }
  }
}
