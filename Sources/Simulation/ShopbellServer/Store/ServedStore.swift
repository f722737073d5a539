internal import CEvent
import Foundation
import ShopbellEvents
import ShopbellReceipts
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
  /// How many calls have met a fault that was asked for, since the server started.
  let failedCallCount: Locked<Int> = Locked(0)
  private let records: ServerRecords
  private let signer: any PayloadSigner

  init(
    catalog: Catalog, options: ServerOptions, signer: any PayloadSigner,
    answersOnlineChecks: Bool, center: EventCenter
  ) throws {
    guard [.sandbox, .production].contains(options.environment), options.appAppleId > 0 else {
      throw ServerError(
        .invalidApp, "a server signs as Sandbox or Production, for a positive app id")
    }
    var offerKeys = options.developerKeys
    if let key = catalog.offerKey, (try? Key.p256(from: key.privateKey)) != nil {
      offerKeys.merge([key.id: key.privateKey]) { given, _ in given }
    }
    self.signer = signer
    records = ServerRecords(options: options, answersOnlineChecks: answersOnlineChecks)
    let app = AppIdentity(
      bundleId: options.bundleId, appleId: options.appAppleId, environment: options.environment)
    simulator = try StoreSimulator(
      catalog: catalog, app: app, start: StoreSimulator.defaultStart,
      seed: options.seed, signer: signer, offerVerifier: StoreOfferVerifier(keys: offerKeys),
      ledger: options.ledger,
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

  /// The customers with a transaction that has this id, order id or app account token.
  func customers(identifiedBy text: String) throws -> [String] {
    if let token = UUID(uuidString: text) {
      return try simulator.transact { $0.accounts.customers(token: token).map($0.customers.name) }
    }
    return try (customer(anyId: text) ?? transaction(orderId: text)?.customer).map { [$0] } ?? []
  }

  func takeAPIFault(where isMet: (ServerAction.APIFault) -> Bool = { _ in true }) throws
    -> ServerAction.APIFault?
  {
    let fault = try simulator.transact { _ in records.webhooks.takeAPIFault(where: isMet) }
    if fault != nil { failedCallCount.withLock { $0 += 1 } }
    return fault
  }

  func isCertificateRevoked() throws -> Bool {
    try simulator.transact { _ in records.webhooks.isCertificateRevoked }
  }

  /// The faults that are yet to be met, as the actions that would ask for them.
  func armedFaults() throws -> [StoreAction] {
    try simulator.transact { store in
      records.webhooks.armedFaults.map { StoreAction(.server($0)) }
        + [store.armedReceiptFault].compactMap { $0 }
    }
  }

  /// When the next renewal, expiry, lapse or webhook attempt falls due.
  func nextEvent() throws -> Date? {
    try simulator.transact {
      [$0.nextDueDate, records.webhooks.nextAttempt].compactMap { $0 }.min()
    }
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
