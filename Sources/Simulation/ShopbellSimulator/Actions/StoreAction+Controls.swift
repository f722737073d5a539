import Foundation
import ShopbellStore

extension StoreAction {
  /// Sets the clock, before anything has been bought.
  public static func start(at date: Date) -> StoreAction {
    StoreAction(.clock(.start(date)))
  }

  /// Makes periods, grace and `advance` follow a zone's wall clock. The default is UTC, and the
  /// App Store uses `America/Los_Angeles`.
  public static func timeZone(_ identifier: String) -> StoreAction {
    StoreAction(.clock(.timeZone(identifier)))
  }

  /// Moves the clock by at most 100 years, and runs all that falls due, the new time included.
  public static func advance(by span: TimeSpan) -> StoreAction {
    StoreAction(.clock(.advance(span)))
  }

  /// Moves the clock forward to a date, and runs all that falls due.
  public static func advance(to date: Date) -> StoreAction {
    StoreAction(.clock(.advanceTo(date)))
  }

  /// Lets the clock run by itself, so that 30 simulated days take `monthLength`.
  /// With nil it runs at the catalog's time rate, or failing that in real time.
  ///
  /// There is one clock, so other periods scale in proportion, which in Xcode they do not.
  public static func runClock(monthLength: Duration? = nil) -> StoreAction {
    StoreAction(.clock(.run(monthLength: monthLength)))
  }

  /// Stops a clock that runs by itself.
  public static let stopClock: StoreAction = StoreAction(.clock(.stop))

  /// Moves one customer, or with nil all, to the storefront with this three-letter code.
  /// With `duringPurchase`, the customer moves in the middle of their next purchase.
  public static func storefront(
    _ customer: String? = nil, code: String, duringPurchase: Bool = false
  ) -> StoreAction {
    StoreAction(.condition(customer: customer, .storefront(code, duringPurchase: duringPurchase)))
  }

  /// Sets the locale of product names and prices, for one customer or with nil for all.
  public static func locale(_ customer: String? = nil, identifier: String) -> StoreAction {
    StoreAction(.condition(customer: customer, .locale(identifier)))
  }

  /// Allows or forbids payments, as parental controls do, for one customer or with nil for all.
  public static func payments(_ customer: String? = nil, isOn: Bool) -> StoreAction {
    StoreAction(.condition(customer: customer, .payments(isOn: isOn)))
  }

  /// Shows or skips the payment sheet, for devices that have a ``PaymentSheetDelegate``.
  public static func dialogs(isOn: Bool) -> StoreAction {
    StoreAction(.store(.dialogs(isOn: isOn)))
  }

  /// Makes every such call from an app fail with this code, or with nil work again.
  public static func injectError(_ call: SimulatedCall, _ code: PaymentError.Code?) -> StoreAction {
    StoreAction(.store(.injectError(call, code)))
  }

  /// Answers the next calls to `verifyReceipt`, or with nil all, with one of Apple's statuses.
  public static func failVerifyReceipt(status: Int, calls: Int? = nil) -> StoreAction {
    StoreAction(.store(.verifyReceipt(ReceiptFault(status: status, calls: calls))))
  }

  /// Lets `verifyReceipt` answer normally again.
  public static let normalVerifyReceipt: StoreAction = StoreAction(.store(.verifyReceipt(nil)))

  /// Deletes a purchase, or its whole subscription, as if it had never been.
  public static func delete(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction(.transaction(customer: customer, product: product, which, .delete))
  }

  /// Erases every customer's history. Transaction ids go on counting.
  public static let clear: StoreAction = StoreAction(.store(.clear))

  /// Makes the store as new: its clock, time zone, customers, prices and conditions, and a server's
  /// notifications, owed retries and faults. Only the keys stay.
  ///
  /// No id is used again, unless a seed asks for those of a new store with that seed. A
  /// ``SimulatedDevice`` from before the wipe stops working, so ask the store for it again.
  public static func wipe(seed: Int? = nil) -> StoreAction {
    StoreAction(.store(.wipe(seed: seed)))
  }

  /// Brings back the catalog's switches, storefront, locale, grace and errors.
  public static let reset: StoreAction = StoreAction(.store(.reset))

  /// Sends a `TEST` notification.
  public static let testNotification: StoreAction = StoreAction(.store(.testNotification))

  /// Has a guardian withdraw their consent to the customer's use of the app.
  public static func rescindConsent(_ customer: String) -> StoreAction {
    StoreAction(.customer(customer, .rescindConsent))
  }
}

// These take effect in a store behind a server. Any other store only notes them.
extension StoreAction {
  /// Something that the Server API can fail to find for a while.
  public struct APIRecord: Sendable, Hashable {
    fileprivate let fault: ServerAction.APIFault

    /// The customer's account, whose error code is 4040002.
    public static let account: APIRecord = APIRecord(fault: .accountNotFound)
    /// The app, whose error code is 4040004.
    public static let app: APIRecord = APIRecord(fault: .appNotFound)
    /// The original transaction, whose error code is 4040006.
    public static let originalTransaction: APIRecord = APIRecord(fault: .originalNotFound)
  }

  /// Sends each of the next notifications twice, as when a handler's reply is lost.
  public static func duplicateWebhooks(count: Int = 1) -> StoreAction {
    StoreAction(.server(.duplicate(count: count)))
  }

  /// Loses every attempt at each of the next notifications. History lists them as failures.
  public static func dropWebhooks(count: Int = 1) -> StoreAction {
    StoreAction(.server(.drop(count: count)))
  }

  package static func webhooks(_ quirk: ServerAction.Quirk, count: Int = 1) -> StoreAction {
    StoreAction(.server(.quirk(quirk, count: count)))
  }

  /// Holds back the next notifications until that many exist, and then sends them last first.
  public static func reorderWebhooks(count: Int = 2) -> StoreAction {
    StoreAction(.server(.reorder(count: count)))
  }

  /// Postpones the first attempt at each of the next notifications, by at most a year.
  /// Here a month is 28 days.
  public static func delayWebhooks(by span: TimeSpan, count: Int = 1) -> StoreAction {
    StoreAction(.server(.delay(span, count: count)))
  }

  /// Sends a notification once more: the latest, a customer's latest, or the one with this UUID.
  public static func resendWebhook(_ customer: String? = nil, id: UUID? = nil) -> StoreAction {
    StoreAction(.server(.resend(customer: customer, id: id)))
  }

  /// Withdraws the faults that later notifications would meet, and sends those that are held.
  public static let normalWebhooks: StoreAction = StoreAction(.server(.normalWebhooks))

  /// Answers the next calls to the Server API, or with nil all, with HTTP 429.
  public static func rateLimitAPI(calls: Int? = nil) -> StoreAction {
    StoreAction(.server(.api(.rateLimit, calls: calls)))
  }

  /// Answers the next calls to the Server API, or with nil all, with HTTP 500.
  public static func failAPI(calls: Int? = nil, isRetryable: Bool = false) -> StoreAction {
    StoreAction(.server(.api(isRetryable ? .retryableError : .error, calls: calls)))
  }

  /// Answers the next calls to the Server API, or with nil all, with the HTTP 404 that says that a
  /// record is not found yet, and asks for a retry.
  public static func failAPI(notFound record: APIRecord, calls: Int? = nil) -> StoreAction {
    StoreAction(.server(.api(record.fault, calls: calls)))
  }

  /// Lets the Server API answer normally again.
  public static let normalAPI: StoreAction = StoreAction(.server(.api(nil, calls: nil)))

  /// Has the server's OCSP responder say that the signing certificate is revoked.
  public static let revokeCertificate: StoreAction = StoreAction(
    .server(.certificate(isRevoked: true)))

  /// Has the server's OCSP responder say that the signing certificate is good again.
  public static let normalCertificate: StoreAction = StoreAction(
    .server(.certificate(isRevoked: false)))
}

// These change nothing. They throw an `ActionError` whose code is `expectationFailed`.
extension StoreAction {
  /// Checks that the store gives the customer access to a product.
  public static func expect(_ customer: String, has product: String) -> StoreAction {
    StoreAction(.expect(customer: customer, .access(product: product, isExpected: true)))
  }

  /// Checks that the store gives the customer no access to a product.
  public static func expect(_ customer: String, lacks product: String) -> StoreAction {
    StoreAction(.expect(customer: customer, .access(product: product, isExpected: false)))
  }

  /// Checks the state of the subscription in a product's group. Nil means never subscribed.
  public static func expect(_ customer: String, _ product: String, status: SubscriptionState?)
    -> StoreAction
  {
    StoreAction(.expect(customer: customer, .status(product: product, status)))
  }

  /// Checks the sum of what the customer has paid. It fails if they paid in several currencies.
  public static func expect(_ customer: String, charged amount: Money) -> StoreAction {
    StoreAction(.expect(customer: customer, .total(.charged, amount, currency: nil)))
  }

  /// Checks the sum of the customer's refunds, those for upgrades included. It fails if they are
  /// in several currencies.
  public static func expect(_ customer: String, refunded amount: Money) -> StoreAction {
    StoreAction(.expect(customer: customer, .total(.refunded, amount, currency: nil)))
  }

  /// Checks the sum of what the customer has paid in one currency, such as `EUR`.
  public static func expect(_ customer: String, charged amount: Money, currency: String)
    -> StoreAction
  {
    StoreAction(
      .expect(customer: customer, .total(.charged, amount, currency: currency.uppercased())))
  }

  /// Checks the sum of the customer's refunds in one currency.
  public static func expect(_ customer: String, refunded amount: Money, currency: String)
    -> StoreAction
  {
    StoreAction(
      .expect(customer: customer, .total(.refunded, amount, currency: currency.uppercased())))
  }

  /// Checks how many transactions are unfinished.
  public static func expect(_ customer: String, unfinished count: Int) -> StoreAction {
    StoreAction(.expect(customer: customer, .unfinished(count)))
  }

  /// Checks that the store refuses an action, and puts its reason on the timeline.
  public static func expectRefusal(of action: StoreAction) -> StoreAction {
    StoreAction(.expectRefusal(action))
  }
}
