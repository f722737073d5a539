import Foundation
import ShopbellStore

/// Answers questions about customers and their purchases. It changes nothing.
package struct Accounts: StateUser {
  let state: StoreState
  let payloads: Payloads
  let deliveries: Deliveries
  let family: FamilySharing

  /// Deleted ones included.
  package var transactionCount: Int { history.nextKey.index }

  package func access(of customer: CustomerKey) -> [String] { payloads.access(of: customer) }
  package func info(of key: TransactionKey) -> TransactionInfo { payloads.transaction(key).info }
  package func owner(of key: TransactionKey) -> CustomerKey { history[key].owner }

  package func transactions(of customer: CustomerKey) -> [TransactionKey] {
    history.transactions(of: customer)
  }

  package func subscriptions(of customer: CustomerKey) -> [SubscriptionSummary] {
    state.subscriptions.keys(of: customer).map { key in
      let subscription = state.subscriptions[key]
      return SubscriptionSummary(
        state: subscription.state,
        transaction: payloads.signed(info(of: history.latestIssue(of: subscription.latest))),
        renewalInfo: payloads.signed(payloads.renewalInfo(key).info))
    }
  }

  package func appTransaction(of customer: CustomerKey) -> Signed<AppTransactionInfo> {
    payloads.appTransaction(of: customer)
  }

  package func transaction(id: String) -> TransactionKey? {
    ids.scheme.key(transactionId: id).flatMap { history.contains($0) ? $0 : nil }
  }

  package func customer(appTransactionId id: String) -> CustomerKey? {
    ids.scheme.key(appTransactionId: id).flatMap { customers.contains($0) ? $0 : nil }
  }

  /// Those who have a transaction with this app account token. It looks through every transaction.
  package func customers(token: UUID) -> [CustomerKey] {
    history.owners.filter { owner in
      transactions(of: owner).contains { history[$0].appAccountToken == token }
    }.sorted()
  }

  func account(of key: CustomerKey) -> CustomerAccount {
    let charges = history.charges(of: key)
    return CustomerAccount(
      name: customers.name(of: key), appTransactionId: ids.scheme.appTransactionId(key),
      storefront: conditions.storefront(of: key), locale: conditions.locale(of: key),
      canMakePayments: !conditions.isOn(.blocksPayments, for: key),
      asksToBuy: conditions.isOn(.askToBuy, for: key),
      isBillingFailing: conditions.isOn(.failsBilling, for: key), access: access(of: key),
      transactions: transactions(of: key).map(info),
      unfinishedIds: deliveries.unfinished(of: key).map(ids.scheme.transactionId),
      refundRequestIds: charges.filter { history[$0].isRefundRequested }.map(
        ids.scheme.transactionId),
      subscriptions: subscriptions(of: key),
      awaitingApproval: heldOrders.payments(of: key, awaitingApproval: true),
      interrupted: heldOrders.payments(of: key, awaitingApproval: false),
      charged: charges.reduce(.zero) { $0 + history[$1].price },
      refunded: charges.reduce(.zero) { $0 + history[$1].refunded },
      family: family.members(of: key).map(customers.name))
  }

  /// Like Apple's, it holds every transaction except finished consumables.
  func receipt(of customer: CustomerKey) -> AppReceipt {
    var receipt = AppReceipt(
      bundleId: payloads.bundleId, environment: payloads.environment, creationDate: time.now)
    if payloads.environment == .production {
      (receipt.appAppleId, receipt.originalPurchaseDate) = (payloads.appAppleId, time.startDate)
    }
    receipt.holder = customers.name(of: customer)
    receipt.purchases = transactions(of: customer)
      .filter { history[$0].type != .consumable || !deliveries.isFinished($0) }
      .map { AppReceipt.Purchase(info(of: $0)) }
    return receipt
  }

  /// The transaction that a choice names. For the latest, those that `isPreferred` come first.
  func transaction(
    _ choice: TransactionChoice, of productId: String, by customer: CustomerKey,
    preferring isPreferred: ((TransactionRecord) -> Bool)?
  ) throws -> TransactionKey {
    let isBought = { (key: TransactionKey) in
      history[key].productId == productId && history[key].sharedFrom == nil
    }
    let bought = history.charges(of: customer).lazy.filter(isBought)
    let found: TransactionKey? =
      switch choice.kind {
      case .latest:
        (isPreferred.flatMap { test in bought.last { test(history[$0]) } } ?? bought.last)
          .map(history.latestIssue)
      case .nth(let place):
        place >= 1 ? Array(bought.prefix(place)).dropFirst(place - 1).first : nil
      case .id(let id):
        transaction(id: id).flatMap { owner(of: $0) == customer && isBought($0) ? $0 : nil }
      }
    guard let found else {
      let problem = bought.isEmpty ? "has not bought" : "has no such transaction of"
      throw ActionError(.notFound, "\(customers.name(of: customer)) \(problem) \(productId)")
    }
    return found
  }
}
