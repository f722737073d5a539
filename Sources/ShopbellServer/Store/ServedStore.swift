internal import CEvent
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

/// A transaction, with what only a server tells about it.
struct ServedTransaction: Sendable {
  let key: TransactionKey
  let info: TransactionInfo
  let customer: String
  let isFinished: Bool
  /// Its place in the order of last modification, from 1.
  let modification: Int

  var isShared: Bool { info.inAppOwnershipType == .familyShared }
  var isOriginal: Bool { info.transactionId == info.originalTransactionId }

  /// The id on the customer's invoice. It is the transaction id in other digits.
  var orderId: String { "M" + String(Int(info.transactionId) ?? 0, radix: 36, uppercase: true) }
}

/// A simulated store as its server sees it: customers and transactions by Apple's ids.
///
/// It touches `records` only under the store's lock.
struct ServedStore: @unchecked Sendable {
  let simulator: StoreSimulator
  let notifications: ServedNotifications
  private let records: ServerRecords
  private let signer: any PayloadSigner

  init(
    catalog: Catalog, options: ServerOptions, signer: any PayloadSigner,
    offerVerifier: any OfferVerifier, center: EventCenter
  ) throws {
    self.signer = signer
    records = ServerRecords(options: options)
    let app = AppIdentity(bundleId: options.bundleId, environment: .sandbox)
    simulator = try StoreSimulator(
      catalog: catalog, app: app, start: StoreSimulator.defaultStart,
      seed: options.seed, signer: signer, offerVerifier: offerVerifier, ledger: options.ledger,
      center: center, realClock: SystemClock(), attachment: records)
    notifications = ServedNotifications(simulator: simulator, records: records)
    try simulator.transact { [records] _ in try records.history.upgradeRows() }
    shim_release_free_memory()
  }

  func signed(_ transaction: ServedTransaction) -> Signed<TransactionInfo> {
    Signed(transaction.info, signer: signer)
  }

  func transaction(id: String) throws -> ServedTransaction? {
    try simulator.transact { store in
      store.accounts.transaction(id: id).map { serve($0, from: store) }
    }
  }

  func transaction(orderId: String) throws -> ServedTransaction? {
    let found = try Int(orderId.dropFirst(), radix: 36).flatMap { try transaction(id: "\($0)") }
    return found?.orderId == orderId.uppercased() ? found : nil
  }

  /// The customer with this transaction id or app transaction id.
  func customer(anyId id: String) throws -> String? {
    try simulator.transact { store in
      let owner = store.accounts.transaction(id: id).map(store.accounts.owner)
      return (owner ?? store.accounts.customer(appTransactionId: id)).map(store.customers.name)
    }
  }

  func transactions(of customer: String) throws -> [ServedTransaction] {
    try withCustomer(customer) { store, key in
      store.accounts.transactions(of: key).map { serve($0, from: store) }
    } ?? []
  }

  func subscriptions(of customer: String) throws -> [SubscriptionSummary] {
    try withCustomer(customer) { $0.accounts.subscriptions(of: $1) } ?? []
  }

  func takeAPIFault() throws -> ServerAction.APIFault? {
    try simulator.transact { _ in records.webhooks.takeAPIFault() }
  }

  /// Extends a subscription once for each request id, and returns its transaction as extended.
  func extend(_ original: ServedTransaction, days: Int, requestId: String) throws
    -> TransactionInfo?
  {
    try simulator.transact { store in
      let owner = store.accounts.owner(of: original.key)
      let isOfOriginal = { (info: TransactionInfo) in
        info.originalTransactionId == original.info.transactionId
      }
      for key in records.history.keys(about: owner)
      where records.webhooks[key].requestId == requestId {
        let earlier = try Signed<ServerNotification>(jws: records.history.jws(of: key))
          .unverifiedPayload
        if let info = earlier.data?.signedTransactionInfo?.unverifiedPayload, isOfOriginal(info) {
          return info
        }
      }
      try store.perform(.extend(original.customer, original.info.productId, days: days))
      records.requestId = requestId
      return store.accounts.subscriptions(of: owner).map(\.transaction.unverifiedPayload).first(
        where: isOfOriginal)
    }
  }

  /// Runs `body` under the store's lock, unless there is no such customer.
  @discardableResult
  func withCustomer<Value: Sendable>(_ name: String, _ body: (StoreRules, CustomerKey) -> Value)
    throws -> Value?
  {
    try simulator.transact { store in store.customers.find(name).map { body(store, $0) } }
  }

  private func serve(_ key: TransactionKey, from store: StoreRules) -> ServedTransaction {
    ServedTransaction(
      key: key, info: store.accounts.info(of: key),
      customer: store.customers.name(of: store.accounts.owner(of: key)),
      isFinished: store.deliveries.isFinished(key), modification: records.modification(of: key))
  }
}
