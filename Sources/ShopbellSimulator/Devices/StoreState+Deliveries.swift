import ShopbellStore

/// What devices get from the store.
extension StoreState {
  subscript(key: DeviceKey) -> CustomerRecord.Device {
    get { customers[key.customer].devices[key.device] }
    set { customers[key.customer].devices[key.device] = newValue }
  }

  /// Connecting is a launch. The first update holds all that the app has yet to deal with.
  mutating func connect(_ connection: DeviceConnection, to key: DeviceKey) -> StoreUpdate {
    var update = update(for: key, from: [.catchUp(device: key.device)])
    (update.needsSnapshot, update.promotedPayments) = (false, self[key].promotedPayments)
    if !self[key].isRunning || !update.promotedPayments.isEmpty {
      (self[key].isRunning, self[key].promotedPayments) = (true, [])
    }
    connections[key, default: []].append(connection)
    return update
  }

  mutating func disconnect(_ connection: DeviceConnection, from key: DeviceKey) {
    connections[key]?.removeAll { $0 === connection }
    if connections[key]?.isEmpty == true { connections[key] = nil }
  }

  /// One update for each running app that the outbox concerns, telling how things stand now.
  func takeDeliveries() -> [(connection: DeviceConnection, update: StoreUpdate)] {
    guard !outbox.changes.isEmpty else { return [] }
    let byCustomer = Dictionary(grouping: outbox.changes, by: \.customer)
    return byCustomer.sorted { $0.key < $1.key }.flatMap { customer, changes in
      customers[customer].devices.indices.flatMap { device -> [(DeviceConnection, StoreUpdate)] in
        let key = DeviceKey(customer: customer, device: device)
        guard self[key].isRunning, let listeners = connections[key] else { return [] }
        let update = update(for: key, from: changes.map(\.change))
        return listeners.map { ($0, update) }
      }
    }
  }

  func snapshot(of customer: CustomerKey) -> PurchaseSnapshot {
    let subscribed = customers[customer].subscriptions
    let keys = customers[customer].transactions.filter { key in
      let record = transactions[key]
      guard let subscription = record.subscription else {
        return record.type != .consumable || record.wasEverRevoked
      }
      // An upgraded period keeps its old end, so a stale copy of it would still look valid.
      let looksCurrent = record.upgradeRefund != nil && record.expiresDate ?? now > now
      return subscriptions[subscription].latest == key || record.wasEverRevoked || looksCurrent
    }
    return PurchaseSnapshot(
      transactions: keys.map(delivered),
      renewalInfos: subscribed.map { delivered(signed(renewalOf: $0)) })
  }

  func delivered(_ key: TransactionKey) -> Signed<TransactionInfo> {
    delivered(signed(transaction: key))
  }

  /// While a verification error is injected, all that reaches a device has a broken signature.
  func delivered<Payload>(_ signed: Signed<Payload>) -> Signed<Payload> {
    injectedError(for: .verification) == nil ? signed : signed.withBrokenSignature()
  }

  private func update(for key: DeviceKey, from changes: [Outbox.Change]) -> StoreUpdate {
    var update = StoreUpdate()
    var renewed: [SubscriptionKey] = []
    for change in changes {
      switch change {
      case .newTransaction(let transaction, let exceptDevice):
        guard exceptDevice != key.device, reaches(transaction, device: key.device) else { break }
        update.transactions.append(delivered(transaction))
      case .revoked(let transaction): update.revocations.append(delivered(transaction))
      case .amended(let transaction): update.amendments.append(delivered(transaction))
      case .renewalInfo(let subscription):
        if !renewed.contains(subscription) { renewed.append(subscription) }
      case .promoted(let payment, let device):
        if device == key.device { update.promotedPayments.append(payment) }
      case .storefront: update.storefront = storefront(of: key.customer)
      case .historyReplaced: update.needsSnapshot = true
      case .catchUp(let device):
        guard device == nil || device == key.device else { break }
        update.transactions = unfinished(of: key.customer, on: key.device).map(delivered)
        (update.storefront, update.needsSnapshot) = (storefront(of: key.customer), true)
      }
    }
    update.renewalInfos = renewed.map { delivered(signed(renewalOf: $0)) }
    return update
  }
}
