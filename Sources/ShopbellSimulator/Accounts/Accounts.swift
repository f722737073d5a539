import Foundation
import ShopbellStore

/// Answers questions about customers and their purchases. It changes nothing.
package final class Accounts {
  private let state: StoreState
  private let payloads: Payloads
  private let deliveries: Deliveries
  private let family: FamilySharing

  init(_ state: StoreState, payloads: Payloads, deliveries: Deliveries, family: FamilySharing) {
    (self.state, self.payloads, self.deliveries, self.family) = (
      state, payloads, deliveries, family
    )
  }

  /// Deleted ones included.
  package var transactionCount: Int { state.history.nextKey.index }

  package func access(of customer: CustomerKey) -> [String] { payloads.access(of: customer) }
  package func info(of key: TransactionKey) -> TransactionInfo { payloads.transaction(key).info }
  package func owner(of key: TransactionKey) -> CustomerKey { state.history[key].owner }

  package func transactions(of customer: CustomerKey) -> [TransactionKey] {
    state.history.transactions(of: customer)
  }

  package func subscriptions(of customer: CustomerKey) -> [SubscriptionSummary] {
    payloads.summaries(of: customer)
  }

  package func appTransaction(of customer: CustomerKey) -> Signed<AppTransactionInfo> {
    payloads.signed(payloads.appTransaction(of: customer))
  }

  package func transaction(id: String) -> TransactionKey? {
    state.ids.scheme.key(transactionId: id).flatMap { state.history.contains($0) ? $0 : nil }
  }

  package func customer(appTransactionId id: String) -> CustomerKey? {
    state.ids.scheme.key(appTransactionId: id).flatMap { state.customers.contains($0) ? $0 : nil }
  }

  func account(of key: CustomerKey) -> CustomerAccount {
    let (conditions, history) = (state.conditions, state.history)
    let charges = history.charges(of: key)
    return CustomerAccount(
      name: state.customers.name(of: key), appTransactionId: state.ids.scheme.appTransactionId(key),
      storefront: conditions.storefront(of: key), locale: conditions.locale(of: key),
      canMakePayments: !conditions.isOn(.blocksPayments, for: key),
      asksToBuy: conditions.isOn(.askToBuy, for: key),
      isBillingFailing: conditions.isOn(.failsBilling, for: key), access: access(of: key),
      transactions: transactions(of: key).map(info),
      unfinishedIds: deliveries.unfinished(of: key).map(state.ids.scheme.transactionId),
      refundRequestIds: charges.filter { history[$0].isRefundRequested }.map(
        state.ids.scheme.transactionId),
      subscriptions: subscriptions(of: key),
      awaitingApproval: state.heldOrders.payments(of: key, awaitingApproval: true),
      interrupted: state.heldOrders.payments(of: key, awaitingApproval: false),
      charged: charges.reduce(.zero) { $0 + history[$1].price },
      refunded: charges.reduce(.zero) { $0 + history[$1].refunded },
      family: family.members(of: key).map(state.customers.name))
  }

  /// Like Apple's, it holds every transaction except finished consumables.
  func receipt(of customer: CustomerKey) -> AppReceipt {
    var receipt = AppReceipt(
      bundleId: payloads.bundleId, environment: payloads.environment, creationDate: state.time.now)
    receipt.purchases = transactions(of: customer)
      .filter { state.history[$0].type != .consumable || !deliveries.isFinished($0) }
      .map { AppReceipt.Purchase(info(of: $0)) }
    return receipt
  }

  /// The transaction that a choice names. For the latest, those that `isPreferred` come first.
  func transaction(
    _ choice: TransactionChoice, of productId: String, by customer: CustomerKey,
    preferring isPreferred: ((TransactionRecord) -> Bool)?
  ) throws -> TransactionKey {
    let history = state.history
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
      throw ActionError(.notFound, "\(state.customers.name(of: customer)) \(problem) \(productId)")
    }
    return found
  }
}
