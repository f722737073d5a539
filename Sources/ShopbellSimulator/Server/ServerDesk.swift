import Foundation
import ShopbellEvents
import ShopbellStore

/// A transaction, with what only a server tells about it.
package struct FiledTransaction: Sendable {
  package let info: TransactionInfo
  package let customer: String
  package let isFinished: Bool
  /// Its place in the order of last modification, from 1.
  package let modification: Int
  let key: TransactionKey

  /// The id on the customer's invoice. It is the transaction id in other digits.
  package var orderId: String {
    "M" + String(Int(info.transactionId) ?? 0, radix: 36, uppercase: true)
  }
}

/// A server's way into a simulated store, which then keeps its notifications and what it owes.
package struct ServerDesk: Sendable {
  package static let appAppleId: Int64 = StoreState.appAppleId

  package let simulator: StoreSimulator

  package init(
    catalog: Catalog, bundleId: String, seed: Int, signer: any PayloadSigner,
    offerVerifier: any OfferVerifier, ledger: (any Ledger)?, center: EventCenter,
    sendsWebhooks: Bool
  ) throws {
    simulator = try StoreSimulator(
      catalog: catalog, bundleId: bundleId, start: StoreSimulator.defaultStart, seed: seed,
      signer: signer, offerVerifier: offerVerifier, ledger: ledger, center: center,
      realClock: SystemClock(), server: ServerLog(sendsWebhooks: sendsWebhooks))
  }

  package func signed(_ filed: FiledTransaction) -> Signed<TransactionInfo> {
    Signed(filed.info, signer: simulator.signer)
  }

  package func transaction(id: String) throws -> FiledTransaction? {
    try simulator.transact { state in state.transactionKey(id: id).map(state.filed(transaction:)) }
  }

  package func transaction(orderId: String) throws -> FiledTransaction? {
    let filed = try Int(orderId.dropFirst(), radix: 36).flatMap { try transaction(id: "\($0)") }
    return filed?.orderId == orderId.uppercased() ? filed : nil
  }

  /// The customer with this transaction id or app transaction id.
  package func customer(anyId id: String) throws -> String? {
    try simulator.transact { state in
      if let key = state.transactionKey(id: id) {
        return state.name(of: state.transactions[key].owner)
      }
      guard let number = Int(id), let first = Int(state.appTransactionId(0)), number >= first,
        state.customers.indices.contains(number - first), String(number) == id
      else { return nil }
      return state.name(of: number - first)
    }
  }

  package func transactions(of customer: String) throws -> [FiledTransaction] {
    try read(customer) { $0.customers[$1].transactions.map($0.filed(transaction:)) } ?? []
  }

  package func subscriptions(of customer: String) throws -> [SubscriptionSummary] {
    try read(customer) { $0.summaries(of: $1, forDevice: false) } ?? []
  }

  package func appTransaction(of customer: String) throws -> Signed<AppTransactionInfo>? {
    try read(customer) { $0.appTransaction(of: $1) }
  }

  package func access(of customer: String) throws -> [String] {
    try read(customer) { $0.access(of: $1) } ?? []
  }

  package func finish(_ filed: FiledTransaction) throws {
    try simulator.transact { state in
      state.finish(filed.key)
      state.note("has \(filed.info.productId) finished", about: try state.customer(filed.customer))
    }
  }

  package func note(_ summary: String, about customer: String) throws {
    try simulator.transact { $0.note(summary, about: try $0.customer(customer)) }
  }

  package func takeAPIFault() throws -> APIFault? { try simulator.transact { $0.takeAPIFault() } }

  /// Extends a subscription once for each request id, and returns its transaction as extended.
  package func extend(_ original: FiledTransaction, days: Int, requestId: String) throws
    -> TransactionInfo
  {
    try simulator.transact { state in
      if let earlier = state.server?.transaction(of: original, causedBy: requestId, in: state) {
        return earlier
      }
      let key = try state.liveSubscription(original.customer, original.info.productId)
      try state.extend(key, days: days)
      state.server?.requestId = requestId
      return state.info(transaction: state.subscriptions[key].latest)
    }
  }

  private func read<Value: Sendable>(_ name: String, _ body: (StoreState, CustomerKey) -> Value)
    throws -> Value?
  {
    try simulator.transact { state in state.customerKeys[name].map { body(state, $0) } }
  }
}

extension StoreState {
  fileprivate func filed(transaction key: TransactionKey) -> FiledTransaction {
    let owner = transactions[key].owner
    return FiledTransaction(
      info: info(transaction: key), customer: name(of: owner),
      isFinished: !customers[owner].unfinished.contains(key),
      modification: server?.modification(of: key) ?? 0, key: key)
  }
}

extension ServerLog {
  fileprivate func transaction(
    of original: FiledTransaction, causedBy requestId: String, in state: StoreState
  ) -> TransactionInfo? {
    byCustomer[state.transactions[original.key].owner]?
      .filter { dispatches[$0].requestId == requestId }
      .compactMap { notifications[$0].signed.unverifiedPayload.data?.signedTransactionInfo }
      .map(\.unverifiedPayload).first { $0.originalTransactionId == original.info.transactionId }
  }
}
