import Foundation
import ShopbellSimulator
import ShopbellStore

/// Xcode's controls for a test store, on the simulator.
///
/// ```swift
/// let session = try SKTestSession(configurationFileNamed: "Products")
/// session.clearTransactions()
/// let transaction = try await session.buyProduct(identifier: "unlock")
/// try session.refundTransaction(identifier: UInt(transaction.id))
/// ```
///
/// As in Xcode, all sessions drive one store, so their tests must run one at a time. In a test that
/// has a `StoreKitSession` of its own, a session drives that store instead.
///
/// A new session applies the file's settings. It keeps the transactions and the app's listeners,
/// unless it loads another file.
///
/// ## Differences from Xcode
///
/// - Transaction ids have 16 digits, and do not start at 0. A purchase that waits or fails has a
///   small id, and gets a new one when it goes through.
/// - Dates are whole seconds, so ``forceRenewalOfSubscription(productIdentifier:)`` may block for
///   up to one.
/// - A simulated error loses its payload: a network error is always `notConnectedToInternet`.
/// - An invalid storefront or locale is ignored, with a line on standard error.
/// - The refund sheet is granted at once, unless you change the device's `sheets`.
/// - The store has no signer, so its JWS is unsigned and its receipt is not PKCS #7.
public final class SKTestSession: NSObject, Sendable {
  private let environment: TestEnvironment
  private var customer: String { environment.customer }

  /// Loads a `.storekit` file by its name, and applies its settings.
  ///
  /// - Parameters:
  ///   - filename: The name, with or without its extension.
  ///   - sourceFile: The search covers this file's package, and takes the nearest match.
  public convenience init(
    configurationFileNamed filename: String, near sourceFile: String = #filePath
  )
    throws
  {
    try self.init(contentsOf: ConfigurationFile.find(named: filename, near: sourceFile))
  }

  /// Loads a `.storekit` file, and applies its settings. Transactions stay if it was loaded last.
  public init(contentsOf fileURL: URL) throws {
    environment = try TestEnvironment.load(ConfigurationFile(contentsOf: fileURL))
  }

  // MARK: Settings

  /// Whether purchases wait for a parent's approval.
  public var askToBuyEnabled: Bool {
    get { self[\.askToBuy] }
    set { self[\.askToBuy] = newValue }
  }

  /// Whether the payment sheet is skipped. With no `PaymentSheetDelegate`, the customer confirms.
  public var disableDialogs: Bool {
    get { self[\.disablesDialogs] }
    set { self[\.disablesDialogs] = newValue }
  }

  /// Whether each purchase fails until ``resolveIssueForTransaction(identifier:)``.
  public var interruptedPurchasesEnabled: Bool {
    get { self[\.interruptsPurchases] }
    set { self[\.interruptsPurchases] = newValue }
  }

  /// Whether renewals fail into billing retry.
  public var shouldEnterBillingRetryOnRenewal: Bool {
    get { self[\.failsRenewals] }
    set { self[\.failsRenewals] = newValue }
  }

  /// Whether billing retry begins with a grace period.
  public var billingGracePeriodIsEnabled: Bool {
    get { self[\.hasGracePeriod] }
    set { self[\.hasGracePeriod] = newValue }
  }

  /// The three-letter code of the customer's storefront.
  public var storefront: String {
    get { self[\.storefront].countryCode }
    set { reportingFailure { try environment.perform(.storefront(code: newValue)) } }
  }

  /// The locale of product names and prices.
  public var locale: Locale {
    get { Locale(identifier: self[\.locale]) }
    set { self[\.locale] = String(newValue.identifier.prefix { $0 != "@" }) }
  }

  /// How long the periods last that begin from now on.
  public var timeRate: TimeRate {
    get { environment.extras.withLock { $0.timeRate } }
    set {
      environment.extras.withLock { $0.timeRate = newValue }
      reportingFailure { try environment.controls.shortenPeriods(to: newValue.periods) }
    }
  }

  /// Whether purchases fail with ``failureError``.
  public var failTransactionsEnabled: Bool {
    get { environment.extras.withLock { $0.failsTransactions } }
    set {
      environment.extras.withLock { $0.failsTransactions = newValue }
      let error = failureError
      self[\.injectedErrors[.purchase]] = newValue ? .first { SKError.Code($0) == error } : nil
    }
  }

  /// The error of ``failTransactionsEnabled``.
  public var failureError: SKError.Code {
    get { environment.extras.withLock { $0.failureError } }
    set {
      environment.extras.withLock { $0.failureError = newValue }
      if failTransactionsEnabled { failTransactionsEnabled = true }
    }
  }

  /// Brings back the file's settings and simulated errors.
  public func resetToDefaultState() { reportingFailure(environment.reset) }

  /// The error that a call is set to throw, if any.
  public func simulatedError<API: FailableStoreKitAPI>(forAPI api: API) async -> API.Failure? {
    guard let type = API.Failure.self as? any InjectedFailure.Type,
      let code = self[\.injectedErrors][type.call]
    else { return nil }
    return type.init(code) as? API.Failure
  }

  /// Makes a call throw an error, or with nil work again. The error's own payload is not kept.
  public func setSimulatedError<API: FailableStoreKitAPI>(_ error: API.Failure?, forAPI api: API)
    async throws
  {
    guard let type = API.Failure.self as? any InjectedFailure.Type else {
      throw SKTestError(.invalidAction, "\(API.self) is not one of StoreKit's calls")
    }
    try environment.perform(.injectError(type.call, (error as? any InjectedFailure)?.code))
  }

  // MARK: Transactions

  /// Every purchase, renewal and attempt, oldest first.
  public func allTransactions() -> [SKTestTransaction] {
    reportingFailure {
      let account = try environment.account()
      let bought = account.transactions.map { SKTestTransaction($0, in: account) }
      let attempts = try environment.attempts.all().map { ($0.precedingId, SKTestTransaction($0)) }
      // The sort is stable, so an attempt stays behind the purchase that preceded it.
      return (bought.map { ($0.identifier, $0) } + attempts).sorted { $0.0 < $1.0 }.map(\.1)
    } ?? []
  }

  /// Erases the history.
  public func clearTransactions() { reportingFailure(environment.clear) }

  /// Buys a product as if outside the app, which hears of it as an update.
  ///
  /// - Returns: The transaction. If the purchase is held up, its id is that of the attempt.
  /// - Throws: ``SKTestError``, or StoreKit's error if the store refuses.
  @discardableResult
  public func buyProduct(identifier: Product.ID, options: Set<Product.PurchaseOption> = [])
    async throws -> Transaction
  {
    try environment.buy(.init(productID: identifier, options: options))
  }

  /// Buys a product as if outside the app, which hears of it as an update.
  public func buyProduct(productIdentifier: String) throws {
    _ = try environment.buy(.init(productID: productIdentifier, options: []))
  }

  /// Deletes a purchase, its whole subscription, or an attempt, as if it had never been.
  public func deleteTransaction(identifier: UInt) throws {
    guard let attempt = try environment.attempts[identifier] else {
      let info = try environment.transaction(identifier)
      return try environment.perform(
        .delete(customer, info.productId, which: .id(info.transactionId)))
    }
    if attempt.state != .failed { try environment.controls.dropPurchase(of: attempt.productId) }
    environment.attempts.remove(identifier)
  }

  /// Refunds a purchase.
  public func refundTransaction(identifier: UInt) throws {
    let info = try environment.transaction(identifier)
    try environment.perform(.refund(customer, info.productId, which: .id(info.transactionId)))
  }

  /// Completes an interrupted purchase, or renews a subscription that is in billing retry.
  public func resolveIssueForTransaction(identifier: UInt) throws {
    if let attempt = try environment.attempts[identifier], attempt.state == .interrupted {
      environment.attempts.markFailed(identifier)
      try environment.controls.resolvePurchase(of: attempt.productId)
    } else if let groupId = try environment.transaction(identifier).subscriptionGroupIdentifier {
      try environment.controls.resolveRenewal(inGroup: groupId)
    } else {
      throw SKTestError(.invalidAction, "transaction \(identifier) has no issue")
    }
  }

  /// Approves an Ask to Buy request. The purchase has an identifier of its own.
  public func approveAskToBuyTransaction(identifier: UInt) throws {
    try environment.perform(.approve(customer, requestedProduct(identifier)))
  }

  /// Declines an Ask to Buy request. The app is told nothing.
  public func declineAskToBuyTransaction(identifier: UInt) throws {
    let productId = try requestedProduct(identifier)
    environment.attempts.markFailed(identifier)
    try environment.perform(.decline(customer, productId))
  }

  // MARK: Subscriptions

  /// Ends a subscription now, and turns auto-renew off.
  public func expireSubscription(productIdentifier: String) throws {
    if try environment.subscription(to: productIdentifier).state == .expired { return }
    try environment.perform(.expire(customer, productIdentifier))
  }

  /// Turns auto-renew on and renews now, which fails if ``shouldEnterBillingRetryOnRenewal``.
  public func forceRenewalOfSubscription(productIdentifier: String) throws {
    let subscription = try environment.subscription(to: productIdentifier)
    let latest = subscription.transaction.unverifiedPayload
    if subscription.state == .expired {
      try environment.perform(.buy(customer, productIdentifier))
    } else if shouldEnterBillingRetryOnRenewal, let groupId = latest.subscriptionGroupIdentifier {
      try environment.controls.bringRenewalForward(inGroup: groupId)
    } else {
      // Suites check that the new period ends later than the old one did.
      environment.clock?.waitOutSecond(of: latest.purchaseDate)
      try environment.perform(.renew(customer, productIdentifier))
    }
  }

  /// Turns auto-renew off.
  public func disableAutoRenewForTransaction(identifier: UInt) throws {
    let renewal = try subscription(of: identifier).renewalInfo.unverifiedPayload
    if renewal.autoRenewStatus == .on {
      try environment.perform(.cancel(customer, renewal.productId))
    }
  }

  /// Turns auto-renew on. A subscription that has expired goes on from its expiry.
  public func enableAutoRenewForTransaction(identifier: UInt) throws {
    let subscription = try subscription(of: identifier)
    let latest = subscription.transaction.unverifiedPayload
    if subscription.state == .expired {
      try environment.perform(.buy(customer, latest.productId, date: latest.expiresDate))
    } else if subscription.renewalInfo.unverifiedPayload.autoRenewStatus != .on {
      try environment.perform(.resume(customer, latest.productId))
    }
  }

  /// Asks for consent to a higher price, without which the subscription will not renew.
  public func requestPriceIncreaseConsentForTransaction(identifier: UInt) throws {
    try environment.perform(.askConsent(customer, plan(of: identifier)))
  }

  /// Agrees to the higher price.
  public func consentToPriceIncreaseForTransaction(identifier: UInt) throws {
    try environment.perform(.acceptPrice(customer, plan(of: identifier)))
  }

  /// Refuses the higher price, which turns auto-renew off.
  public func declinePriceIncreaseForTransaction(identifier: UInt) throws {
    try environment.perform(.declinePrice(customer, plan(of: identifier)))
  }

  private func subscription(of identifier: UInt) throws -> SubscriptionSummary {
    try environment.subscription(to: environment.transaction(identifier).productId)
  }

  private func plan(of identifier: UInt) throws -> String {
    try subscription(of: identifier).transaction.unverifiedPayload.productId
  }

  private func requestedProduct(_ identifier: UInt) throws -> String {
    guard let attempt = try environment.attempts[identifier], attempt.state == .awaitingApproval
    else {
      throw SKTestError(.noTransactionFound, "no request to buy has the identifier \(identifier)")
    }
    return attempt.productId
  }

  private subscript<Value>(setting: WritableKeyPath<CatalogSettings, Value>) -> Value {
    get { (reportingFailure(environment.controls.settings) ?? CatalogSettings())[keyPath: setting] }
    set {
      reportingFailure {
        try environment.controls.changeSettings { $0[keyPath: setting] = newValue }
      }
    }
  }

  /// For the members that cannot throw. A failure changes nothing, and goes to standard error.
  @discardableResult
  private func reportingFailure<Value>(_ body: () throws -> Value) -> Value? {
    do { return try body() } catch {
      try? FileHandle.standardError.write(contentsOf: Data("SKTestSession: \(error)\n".utf8))
      return nil
    }
  }
}
