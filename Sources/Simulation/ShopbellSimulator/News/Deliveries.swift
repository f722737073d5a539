import ShopbellEvents
import ShopbellStore

/// One payment queue's link to a device. It is the sender of that queue's updates.
final class DeviceConnection: Sendable {}

/// The store has news for the queue at the end of a connection.
struct StoreUpdatePushed: Event {
  let update: StoreUpdate
}

/// What the store owes to apps: the transactions that are unfinished, and the updates to push.
package final class Deliveries: StateUser {
  typealias Push = (connection: DeviceConnection, update: StoreUpdate)

  /// A change that a customer's devices should hear of.
  enum Change {
    /// The device that bought it learns of it as the purchase's result instead.
    case newTransaction(TransactionKey, exceptDevice: Int?)
    case revoked(TransactionKey)
    case amended(TransactionKey)
    case renewalInfo(SubscriptionKey)
    case promoted(Payment, device: Int)
    case storefront
    case historyReplaced
    /// The device, or every device, may have missed anything.
    case catchUp(device: Int?)
  }

  let state: StoreState
  private let payloads: Payloads

  /// The owner of each transaction that is unfinished.
  private let unfinishedOwners: SparseTable<TransactionRecord, CustomerKey?>
  private var unfinishedKeys: [CustomerKey: SortedKeys<TransactionRecord>] = [:]
  private var connections: [DeviceKey: [DeviceConnection]] = [:]
  private var changes: [CustomerKey: [Change]] = [:]
  private var knownWipeCount = 0

  init(_ state: StoreState, payloads: Payloads) {
    (self.state, self.payloads) = (state, payloads)
    unfinishedOwners = SparseTable(.unfinished, blank: nil, state.journal)
    unfinishedOwners.didChange = { [unowned self] key, old, new in
      guard let owner = new ?? old else { return }
      unfinishedKeys[owner, default: SortedKeys()].set(key, isMember: new != nil)
    }
  }

  // MARK: Unfinished transactions

  package func isFinished(_ key: TransactionKey) -> Bool { unfinishedOwners[key] == nil }
  package func finish(_ key: TransactionKey) { unfinishedOwners[key] = nil }

  func unfinished(of customer: CustomerKey) -> [TransactionKey] {
    unfinishedKeys[customer]?.all ?? []
  }

  /// A consumable goes only to the device that bought it. All else goes to every device.
  func reaches(_ key: TransactionKey, _ device: DeviceKey) -> Bool {
    history[key].type != .consumable || history[key].device == device.place
  }

  /// Hands a new transaction to its owner's app. The stand-in app finishes it at once.
  func deliver(_ key: TransactionKey, for order: Order? = nil) {
    let owner = history[key].owner
    guard !devices.isStandInRunning(for: owner) || order?.leavesUnfinished == true else { return }
    unfinishedOwners[key] = owner
    tell(owner, .newTransaction(key, exceptDevice: order?.isAwaited == true ? order?.device : nil))
  }

  // MARK: Connections

  /// Connecting is a launch. The first update holds all that the app has yet to deal with.
  func connect(_ connection: DeviceConnection, to device: DeviceKey) -> StoreUpdate {
    var update = update(for: device, from: [.catchUp(device: nil)])
    (update.needsSnapshot, update.promotedPayments) = (false, devices.takePromotions(on: device))
    devices.setRunning(true, on: device)
    connections[device, default: []].append(connection)
    return update
  }

  /// With nil, it cuts off every queue on the device.
  func disconnect(_ connection: DeviceConnection?, from device: DeviceKey) {
    connections[device]?.removeAll { connection == nil || $0 === connection }
    if connections[device]?.isEmpty == true { connections[device] = nil }
  }

  func isListening(_ device: DeviceKey) -> Bool {
    connections[device] != nil && devices.isRunning(device)
  }

  // MARK: Updates

  /// With nil, it tells everybody.
  func tell(_ customer: CustomerKey?, _ change: Change) {
    guard !connections.isEmpty else { return }
    for key in customer.map({ [$0] }) ?? Set(connections.keys.map(\.customer))
    where devices.hasOwnApp(key) {
      changes[key, default: []].append(change)
    }
  }

  /// One update for each running app that a change concerns, telling how things stand now.
  func takePushes() -> [Push] {
    // A wipe takes the devices with it.
    if exchange(&knownWipeCount, with: ids.wipeCount) != ids.wipeCount { connections = [:] }
    guard !changes.isEmpty else { return [] }
    return exchange(&changes, with: [:]).sorted { $0.key < $1.key }.flatMap { customer, changes in
      devices.all(of: customer).filter(isListening).flatMap { device -> [Push] in
        let update = update(for: device, from: changes)
        return connections[device, default: []].map { ($0, update) }
      }
    }
  }

  func discardChanges() { changes = [:] }

  /// While a verification error is injected, all that reaches a device has a broken signature.
  func forDevice<Payload>(_ signed: Signed<Payload>) -> Signed<Payload> {
    conditions.injectedError(for: .verification) == nil ? signed : signed.withBrokenSignature()
  }

  func transaction(_ key: TransactionKey) -> Signed<TransactionInfo> {
    forDevice(payloads.signed(payloads.transaction(key).info))
  }

  func renewalInfo(_ key: SubscriptionKey) -> Signed<RenewalInfo> {
    forDevice(payloads.signed(payloads.renewalInfo(key).info))
  }

  private func update(for device: DeviceKey, from changes: [Change]) -> StoreUpdate {
    var update = StoreUpdate()
    var renewed: [SubscriptionKey] = []
    for change in changes {
      switch change {
      case .newTransaction(let key, let exceptDevice):
        guard exceptDevice != device.place, reaches(key, device) else { break }
        update.transactions.append(transaction(key))
      case .revoked(let key): update.revocations += history.issues(of: key).map(transaction)
      case .amended(let key): update.amendments += history.issues(of: key).map(transaction)
      case .renewalInfo(let key): if !renewed.contains(key) { renewed.append(key) }
      case .promoted(let payment, let place):
        if place == device.place { update.promotedPayments.append(payment) }
      case .storefront: update.storefront = conditions.storefront(of: device.customer)
      case .historyReplaced: update.needsSnapshot = true
      case .catchUp(let place):
        guard place == nil || place == device.place else { break }
        update.transactions =
          unfinished(of: device.customer).filter { reaches($0, device) }.map(transaction)
        update.storefront = conditions.storefront(of: device.customer)
        update.needsSnapshot = true
      }
    }
    update.renewalInfos = renewed.map(renewalInfo)
    return update
  }
}
