import Foundation
import ShopbellStore

/// A notification's type and subtype.
struct Notice {
  let type: NotificationType
  let subtype: NotificationSubtype?

  init(_ type: NotificationType, _ subtype: NotificationSubtype? = nil) {
    (self.type, self.subtype) = (type, subtype)
  }
}

/// The timeline entries and notifications that rules have made, held until they are committed.
package final class Outbox: StateUser {
  private(set) var entries: [TimelineEntry] = []

  let state: StoreState
  private let payloads: Payloads
  private let deliveries: Deliveries

  init(_ state: StoreState, payloads: Payloads, deliveries: Deliveries) {
    (self.state, self.payloads, self.deliveries) = (state, payloads, deliveries)
  }

  func takeEntries() -> [TimelineEntry] { exchange(&entries, with: []) }

  /// Adds an entry that sends no notification.
  package func note(_ summary: String, about customer: CustomerKey? = nil) {
    entries.append(entry(summary, about: customer))
  }

  /// Adds an entry for money that is paid back with no notification.
  func note(_ summary: String, refunded: Money, for key: TransactionKey) {
    var entry = entry(summary, about: history[key].owner, storefront: history[key].storefront)
    entry.refunded = refunded
    entries.append(entry)
  }

  /// Adds an entry about a transaction, with its notification.
  func announce(
    _ notice: Notice, _ summary: String, transaction key: TransactionKey, charged: Money = .zero,
    refunded: Money = .zero, requestReason: ConsumptionRequestReason? = nil
  ) {
    let owner = history[key].owner
    var entry = entry(summary, about: owner, storefront: history[key].storefront)
    (entry.charged, entry.refunded) = (charged, refunded)

    let (subscription, signer) = (history[key].subscription, payloads.signer)
    if let subscription { deliveries.tell(owner, .renewalInfo(subscription)) }
    let transaction = payloads.transaction(history.latestIssue(of: key))
    let renewal = subscription.map(payloads.renewalInfo)
    add(entry, notice, about: owner) { [appleId = payloads.appAppleId] payload in
      var content = ServerNotification.Content(
        bundleId: transaction.stamp.bundleId, environment: transaction.stamp.environment)
      (content.appAppleId, content.bundleVersion) = (appleId, "1")
      content.signedTransactionInfo = Signed(transaction.info, signer: signer)
      content.signedRenewalInfo = renewal.map { Signed($0.info, signer: signer) }
      (content.status, content.consumptionRequestReason) = (
        renewal?.subscription.state, requestReason
      )
      payload.data = content
    }
  }

  func announceTest() {
    var content = ServerNotification.Content(
      bundleId: payloads.bundleId, environment: payloads.environment)
    // Apple's verifiers refuse a production notification that does not name the app.
    if payloads.environment == .production { content.appAppleId = payloads.appAppleId }
    add(entry("a test notification is sent"), Notice(.test)) { [content] in $0.data = content }
  }

  func announceRescindedConsent(for customer: CustomerKey) {
    var appData = ServerNotification.AppData(
      bundleId: payloads.bundleId, environment: payloads.environment)
    appData.appAppleId = payloads.appAppleId
    appData.signedAppTransactionInfo = payloads.appTransaction(of: customer)
    let entry = entry("has their guardian's consent to the app withdrawn", about: customer)
    add(entry, Notice(.rescindConsent), about: customer) { [appData] in $0.appData = appData }
  }

  func announceMassExtension(
    of productId: String, in storefronts: [String], requestId: String, succeeded: Int, failed: Int
  ) {
    var summary = ServerNotification.Summary(
      requestIdentifier: requestId, bundleId: payloads.bundleId, environment: payloads.environment,
      productId: productId, succeededCount: numericCast(succeeded), failedCount: numericCast(failed)
    )
    summary.appAppleId = payloads.appAppleId
    summary.storefrontCountryCodes = storefronts.isEmpty ? nil : storefronts
    let entry = entry("\(productId) was extended for \(succeeded), and not for \(failed)")
    add(entry, Notice(.renewalExtension, .summary)) { [summary] in $0.summary = summary }
  }

  /// Its currency is that of `storefront`, or else of the customer's own.
  private func entry(
    _ summary: String, about customer: CustomerKey? = nil, storefront: String? = nil
  )
    -> TimelineEntry
  {
    var entry = TimelineEntry(
      date: time.now, customer: customer.map(customers.name), summary: summary)
    guard let customer else { return entry }
    customers.recordChange(to: customer, at: entry.date)
    entry.currency =
      (storefront.map(conditions.storefront(code:)) ?? conditions.storefront(of: customer)).currency
    entry.access = payloads.access(of: customer)
    return entry
  }

  @inline(__always)  // So that the two closures become one allocation.
  private func add(
    _ entry: consuming TimelineEntry, _ notice: Notice, about customer: CustomerKey? = nil,
    fill: @escaping @Sendable (inout ServerNotification) -> Void
  ) {
    let (now, uuid, signer) = (entry.date, ids.nextUUID(), payloads.signer)
    let signedDate = customer.map { customers.signedDate(for: $0, at: now) } ?? now
    entry.notification = IssuedNotification(date: now, customer: entry.customer, notice) {
      var payload = ServerNotification(
        notificationType: notice.type, subtype: notice.subtype, notificationUUID: uuid.word,
        signedDate: signedDate)
      fill(&payload)
      return Signed(payload, signer: signer)
    }
    entries.append(entry)
  }
}
