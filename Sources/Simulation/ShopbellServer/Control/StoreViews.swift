import Foundation
import ShopbellSimulator
import ShopbellStore

/// The store as plain JSON, for the dashboard and for scripts.
@EventLoop
struct StoreViews {
  private static let customerLimit: Int = 200
  private static let notificationLimit: Int = 50

  let store: ServedStore
  let changes: ChangeWatch
  let log: APICallLog
  let webhook: String?

  var apiCalls: JSONObject { ["total": log.count, "calls": log.latest] }

  func overview() throws -> JSONObject {
    let simulator = store.simulator
    let products = simulator.catalog.products.map { product -> JSONObject in
      ["id": product.id, "type": product.type, "price": product.price]
    }
    return [
      "now": simulator.now.wireMilliseconds, "revision": changes.revision,
      "bundleId": simulator.bundleId, "environment": simulator.environment, "webhook": webhook,
      "products": products, "appAppleId": simulator.appAppleId, "apiCallCount": log.count,
      "faults": try store.armedFaults().map(\.description),
      "nextEvent": try store.nextEvent()?.wireMilliseconds, "triggers": TriggerRecipe.names,
    ]
  }

  /// The newest customers whose names hold `search`, or whose id or token it is.
  func customers(matching search: String) throws -> JSONObject {
    let names = try store.simulator.customers()
    let sought = search.lowercased()
    let identified = Set(
      try store.customers(identifiedBy: search.trimmingCharacters(in: .whitespaces)))
    let found =
      sought.isEmpty
      ? names : names.filter { identified.contains($0) || $0.lowercased().contains(sought) }
    let rows = try found.suffix(Self.customerLimit).map { name -> JSONObject in
      let access = try store.withCustomer(name) { $0.accounts.access(of: $1) }
      return ["name": name, "access": access]
    }
    return ["total": found.count, "customers": rows]
  }

  func customer(_ name: String) throws -> JSONObject {
    let account = try store.simulator.account(of: name)
    let orderIds = try store.transactions(of: name).map { ($0.info.transactionId, $0.orderId) }
    let renewalInfos = account.subscriptions.map(\.renewalInfo.unverifiedPayload)
    let statuses = zip(renewalInfos, account.subscriptions).map {
      ($0.originalTransactionId, $1.state)
    }
    // A name that the store has not met has no id yet. The next one may go to somebody else.
    let hasId = try store.customer(anyId: account.appTransactionId) != nil
    return [
      "name": account.name, "appTransactionId": hasId ? account.appTransactionId : nil,
      "access": account.access,
      "storefront": account.storefront.countryCode, "asksToBuy": account.asksToBuy,
      "isBillingFailing": account.isBillingFailing, "awaitingApproval": account.awaitingApproval,
      "transactions": account.transactions, "unfinishedIds": account.unfinishedIds,
      "refundRequestIds": account.refundRequestIds, "renewalInfos": renewalInfos,
      "orderIds": Dictionary(orderIds) { $1 }, "statuses": Dictionary(statuses) { $1 },
      "gracePeriods": try GracePeriod.all(of: name, in: store.notifications),
    ]
  }

  /// The latest notifications, newest first. `before` is the `position` of one already seen.
  func notifications(of customer: String?, before: Int) throws -> JSONObject {
    let page = try store.notifications.page(
      of: customer, newestFirst: true, after: before, limit: Self.notificationLimit)
    return ["notifications": try page.items.map(row), "hasMore": page.hasMore]
  }

  func row(_ listed: ListedNotification) throws -> JSONObject {
    let signed = try store.notifications.signed(listed)
    let payload = signed.unverifiedPayload
    let attempts = listed.dispatch.attempts.map { attempt -> JSONObject in
      [
        "date": attempt.date.wireMilliseconds, "result": attempt.result, "detail": attempt.detail,
        "reply": attempt.reply,
      ]
    }
    return [
      "position": listed.position, "date": listed.date.wireMilliseconds,
      "customer": listed.customer,
      "description": listed.summary, "notificationUUID": payload.notificationUUID,
      "notificationType": payload.notificationType, "subtype": payload.subtype,
      "status": payload.data?.status, "summary": payload.summary,
      "transaction": payload.data?.signedTransactionInfo?.unverifiedPayload,
      "renewalInfo": payload.data?.signedRenewalInfo?.unverifiedPayload,
      "appTransaction": payload.appData?.signedAppTransactionInfo?.unverifiedPayload,
      "attempts": attempts, "nextAttempt": listed.dispatch.due?.wireMilliseconds,
      "isHeld": listed.isHeld, "signedPayload": signed,
    ]
  }
}

extension StoreSimulator {
  /// The simulated time, and the real time at which it was read.
  var reading: JSONObject { ["now": now.wireMilliseconds, "readAt": Date().timeIntervalSince1970] }
}
