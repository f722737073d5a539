import Foundation
import ShopbellSimulator
import ShopbellStore
import Synchronization

/// The store that test sessions drive. As in Xcode, a process has one.
final class TestEnvironment: Sendable {
  /// The settings that the simulator does not keep.
  struct Extras {
    var timeRate: SKTestSession.TimeRate
    var failsTransactions: Bool = false
    var failureError: SKError.Code = .unknown
  }

  private static let shared = Mutex<TestEnvironment?>(nil)

  let session: StoreKitSession
  let controls: XcodeControls
  let attempts: PurchaseAttempts
  let extras: Mutex<Extras>
  /// A test that has a store of its own moves the time by hand.
  let clock: WallClock?
  private let file: ConfigurationFile

  var simulator: StoreSimulator { session.simulator }
  var customer: String { session.device.customer }

  private init(file: ConfigurationFile, session: StoreKitSession, clock: WallClock?) {
    (self.file, self.session, self.clock) = (file, session, clock)
    controls = XcodeControls(session.device)
    attempts = PurchaseAttempts(on: session.device)
    extras = Mutex(Extras(timeRate: file.timeRate))
    session.device.sheets.refund = .grant
  }

  /// The store of the running test if it has one of its own, and otherwise the process's.
  ///
  /// That one lasts until another file is loaded, so that an app's singleton goes on listening.
  static func load(_ file: ConfigurationFile) throws -> TestEnvironment {
    // StoreKit 1's callbacks run in the scope of their store, even when that is the process's.
    let session = StoreKitSession.ofTask
    let isOwn = shared.withLock { session !== $0?.session }
    let environment = try (isOwn ? session : nil).map { try own($0, file) } ?? share(file)
    try environment.reset()
    return environment
  }

  private static func own(_ session: StoreKitSession, _ file: ConfigurationFile) throws
    -> TestEnvironment
  {
    guard session.simulator.catalog == file.catalog else {
      throw SKTestError(.invalidAction, "this test's StoreKitSession has another catalog")
    }
    return TestEnvironment(file: file, session: session, clock: nil)
  }

  private static func share(_ file: ConfigurationFile) throws -> TestEnvironment {
    try shared.withLock { shared in
      if let running = shared, running.file == file {
        running.session.share()
        return running
      }
      let session = try StoreKitSession(catalog: file.catalog)
      let new = TestEnvironment(
        file: file, session: session, clock: WallClock(moving: session.simulator))
      // What the earlier tests' app did wrong is no cause for this test to fail.
      try? exchange(&shared, with: new)?.session.close()
      new.session.share()
      return new
    }
  }

  /// Brings back the file's settings.
  func reset() throws {
    extras.withLock { $0 = Extras(timeRate: file.timeRate) }
    try controls.changeSettings { $0 = file.catalog.settings }
    try controls.shortenPeriods(to: file.timeRate.periods)
  }

  func clear() throws {
    try simulator.perform(.clear)
    attempts.removeAll()
    session.forgetTransactions()
  }

  func account() throws -> CustomerAccount { try simulator.account(of: customer) }

  func transaction(_ identifier: UInt) throws -> TransactionInfo {
    let found = try account().transactions.first { $0.transactionId == String(identifier) }
    if let found { return found }
    throw SKTestError(.noTransactionFound, "no purchase has the identifier \(identifier)")
  }

  /// The customer's own subscription in a product's group.
  func subscription(to productId: String) throws -> SubscriptionSummary {
    guard let groupId = try product(productId).groupId else {
      throw SKTestError(.invalidProductType, "\(productId) is not an auto-renewable subscription")
    }
    let found = try account().subscriptions.first {
      let info = $0.transaction.unverifiedPayload
      return info.subscriptionGroupIdentifier == groupId && info.inAppOwnershipType != .familyShared
    }
    if let found { return found }
    throw SKTestError(.noSubscriptionFound, "there is no subscription to \(productId)")
  }

  /// Performs an action, and turns a refusal into StoreKitTest's error.
  func perform(_ action: StoreAction) throws {
    do { try simulator.perform(action) } catch let error as ActionError {
      throw SKTestError(.invalidAction, error.reason)
    }
  }

  /// Buys as if outside the app.
  func buy(_ order: Product.PurchaseOption.Order) throws -> Transaction {
    let (payment, product) = (order.payment, try product(order.payment.productId))
    if let error = try simulator.injectedError(for: .purchase) { throw storeKitError(for: error) }
    let purchase: StoreAction =
      order.offerCode.map { .redeem(customer, code: $0, product: product.id) }
      ?? .buy(
        customer, product.id, quantity: payment.quantity, token: payment.appAccountToken,
        offer: payment.offerId, date: order.date.map { min($0, simulator.now) },
        renews: order.renews)
    // A downgrade gives the current plan's transaction.
    let plans = simulator.catalog.products.filter {
      $0.groupId != nil && $0.groupId == product.groupId
    }
    do {
      let signed = try controls.perform(purchase, returningLatestOf: [product.id] + plans.map(\.id))
      let held = try attempts.all().first { $0.productId == product.id && $0.state != .failed }
      guard let outcome = held.map({ placeholder(for: $0, product) }) ?? signed else {
        throw SKTestError(.invalidAction, "the store did not sell \(product.id)")
      }
      return session.transaction(for: outcome)
    } catch let error as PaymentError {
      throw storeKitError(for: error)
    } catch let error as ActionError {
      throw SKTestError(.invalidAction, error.reason)
    }
  }

  /// Xcode returns a transaction even for a purchase that is held up. Only the test ever sees it.
  private func placeholder(for attempt: PurchaseAttempts.Attempt, _ product: CatalogProduct)
    -> Signed<TransactionInfo>
  {
    let info = TransactionInfo(
      transactionId: String(attempt.id), productId: product.id, type: product.type,
      purchaseDate: attempt.date)
    return Signed(info, signer: nil)
  }

  private func product(_ id: String) throws -> CatalogProduct {
    if let product = simulator.catalog[id] { return product }
    throw SKTestError(.invalidProductIdentifier, "the file has no product \(id)")
  }
}
