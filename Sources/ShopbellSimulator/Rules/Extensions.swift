import Foundation
import ShopbellStore

/// Pushing a renewal date back, as a developer may to make up for an outage.
extension StoreState {
  mutating func extend(_ key: SubscriptionKey, days: Int) throws {
    try Self.checkExtension(days: days)
    let subscription = subscriptions[key]
    guard subscription.state == .active, transactions[subscription.latest].offer?.mode != .freeTrial
    else {
      throw ActionError(.notApplicable, "only an active, paid period can be extended")
    }
    let recent = customers[subscription.owner].extensionDates.filter { $0 > now - 365 * .day }
    guard recent.count < 2 else {
      throw ActionError(
        .limitReached, "\(name(of: subscription.owner)) has had two extensions in 365 days")
    }
    customers[subscription.owner].extensionDates = recent + [now]
    movePeriodEnd(of: key, to: subscription.billing.periodEnd + Double(days) * .day)
    announce(
      Notice(.renewalExtended), "gets \(days) more days of \(subscription.billing.productId)",
      subscription: key)
  }

  /// Extends every active subscriber, and reports each failure and then the totals.
  mutating func extendAll(
    _ productId: String, days: Int, storefronts: [String], requestId: String?
  ) throws {
    try Self.checkExtension(days: days)
    guard try product(productId).type == .autoRenewable else {
      throw ActionError(.notApplicable, "\(productId) is not an auto-renewable subscription")
    }
    let places = try storefronts.map { try Self.storefront(named: $0).countryCode }
    var summary = ServerNotification.Summary(
      requestIdentifier: requestId ?? nextUUID(), bundleId: bundleId, environment: environment,
      productId: productId, succeededCount: 0, failedCount: 0)
    var (succeeded, failed) = (0, 0)
    for key in subscriptions.indices {
      let subscription = subscriptions[key]
      guard subscription.billing.productId == productId, subscription.sharedFrom == nil,
        subscription.state == .active,
        places.isEmpty || places.contains(storefront(of: subscription.owner).countryCode)
      else { continue }
      do {
        try extend(key, days: days)
        succeeded += 1
      } catch {
        failed += 1
        announce(
          Notice(.renewalExtension, .failure), "gets no extension: \(error)",
          transaction: subscription.latest)
      }
    }
    (summary.succeededCount, summary.failedCount) = (numericCast(succeeded), numericCast(failed))
    summary.appAppleId = Self.appAppleId
    summary.storefrontCountryCodes = places.isEmpty ? nil : places
    note("\(productId) was extended for \(succeeded), and not for \(failed)")
    attach(Notice(.renewalExtension, .summary), about: nil) { $0.summary = summary }
  }

  static func checkExtension(days: Int) throws {
    guard (1...90).contains(days) else {
      throw ActionError(.invalidArgument, "an extension takes 1 to 90 days, not \(days)")
    }
  }
}
