import Foundation
import ShopbellStore

/// From rows to Apple's wire form. It changes nothing.
package final class Payloads: StateUser {
  let bundleId: String
  let appAppleId: Int64
  let environment: StoreEnvironment
  let signer: (any PayloadSigner)?
  let state: StoreState
  private let offers: OfferRules

  init(_ state: StoreState, offers: OfferRules, app: AppIdentity, signer: (any PayloadSigner)?) {
    (self.state, self.signer, self.offers) = (state, signer, offers)
    (bundleId, appAppleId, environment) = (app.bundleId, app.appleId, app.environment)
  }

  func signed<Payload>(_ payload: Payload) -> Signed<Payload> { Signed(payload, signer: signer) }

  /// The products that the store says a customer may use. It keeps no end for a non-renewing one.
  func access(of customer: CustomerKey) -> [String] {
    var ids = history.ownedProductIds(of: customer)
    for key in subscriptions.keys(of: customer) where subscriptions[key].givesAccess {
      ids.append(subscriptions[key].billing.productId)
    }
    return ids.count < 2 ? ids : Set(ids).sorted()
  }

  func transaction(_ key: TransactionKey) -> TransactionSnapshot {
    let record = history[key]
    let run = record.subscription.map { key in
      let first = subscriptions[key].first
      return (groupId: subscriptions[key].groupId, first: first, start: history[first].purchaseDate)
    }
    return TransactionSnapshot(
      stamp: stamp(for: record.owner), key: key, firstIssue: history.firstIssue(of: key),
      record: record, storefront: conditions.storefront(code: record.storefront), subscription: run)
  }

  func renewalInfo(_ key: SubscriptionKey) -> RenewalSnapshot {
    let subscription = subscriptions[key]
    return RenewalSnapshot(
      stamp: stamp(for: subscription.owner), subscription: subscription,
      renewalDate: history[subscription.latest].expiresDate,
      currency: conditions.storefront(of: subscription.owner).currency,
      winBackIds: subscription.state == .expired ? offers.winBackOfferIds(for: key) : [])
  }

  func appTransaction(of customer: CustomerKey) -> Signed<AppTransactionInfo> {
    var info = AppTransactionInfo(bundleId: bundleId, receiptType: environment)
    info.appAppleId = appAppleId
    info.appTransactionId = ids.scheme.appTransactionId(customer)
    info.receiptCreationDate = time.now
    info.originalPurchaseDate = time.startDate
    (info.applicationVersion, info.originalApplicationVersion) = ("1", "1.0")
    info.originalPlatform = "iOS"
    return signed(info)
  }

  private func stamp(for customer: CustomerKey) -> PayloadStamp {
    PayloadStamp(
      bundleId: bundleId, environment: environment, ids: ids.scheme,
      signedDate: customers.signedDate(for: customer, at: time.now))
  }
}
