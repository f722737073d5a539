import ShopbellStore

/// The store's end of a `DeviceChannel`: answers an app's messages from one device.
package struct SimulatedDeviceChannel: DeviceChannel {
  private let device: SimulatedDevice
  private let backend: any StoreBackend
  private let stamp: DeviceStamp

  /// Updates and requests pass through `backend`, which is the device or stands in front of it.
  package init(device: SimulatedDevice, backend: any StoreBackend) {
    self.device = device
    self.backend = backend
    stamp = DeviceStamp(for: device.key, in: device.simulator)
  }

  package func connect(
    _ receive: @escaping @Sendable (StoreUpdate) -> Void
  ) async throws(PaymentError) -> CancelToken {
    do {
      return try await backend.connect { receive(addingContext(to: stamp.apply(to: $0))) }
    } catch {
      throw refusal(for: error)
    }
  }

  package func ask(_ query: DeviceQuery) throws(PaymentError) -> DeviceReply {
    do { return try reply(to: query) } catch { throw refusal(for: error) }
  }

  package func send(
    _ request: DeviceRequest, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws(PaymentError) -> DeviceReply {
    do {
      switch request {
      case .purchase(let payment):
        let outcome = try await backend.purchase(payment, shouldContinue: shouldContinue)
        guard case .purchased(let signed) = outcome else { return .purchase(outcome) }
        return .purchase(.purchased(stamp.apply(to: signed)))
      case .finish(let id):
        try await backend.finish(transactionId: id)
        return .finish
      case .restore: return .restore(try await backend.restore())
      case .show(let sheet):
        let outcome = try device.sheets.show(sheet, on: device)
        guard case .redeemed(let signed) = outcome else { return .show(outcome) }
        return .show(.redeemed(stamp.apply(to: signed)))
      case .changeRecords(let change):
        switch change {
        // These need the store, and fail whenever a restore would.
        case .restore, .refreshReceipt: _ = try await backend.restore()
        // An app that the backend has cut off sees its purchase fail, but the device must not.
        case .addFailure: _ = try await backend.snapshot()
        case .finish, .updateReceipt: break
        }
        return .records(try device.changeRecords(change))
      }
    } catch {
      throw refusal(for: error)
    }
  }

  private func reply(to query: DeviceQuery) throws -> DeviceReply {
    let simulator = device.simulator
    switch query {
    case .time: return .time(simulator.now)
    case .account:
      let account = try simulator.account(of: device.customer)
      return .account(storefront: account.storefront, canMakePayments: account.canMakePayments)
    case .products(let ids): return .products(try device.products(for: ids))
    case .introOfferEligibility(let groupId):
      let ids = simulator.catalog.products.filter { $0.groupId == groupId }.map(\.id)
      let plan = try device.products(for: ids).first?.subscription
      return .introOfferEligibility(plan?.isEligibleForIntroOffer ?? true)
    case .transactions(let list, let productId):
      return .transactions(
        try transactions(in: list).filter {
          productId == nil || $0.unverifiedPayload.productId == productId
        }.map(stamp.apply))
    case .records: return .records(try device.records())
    case .receipt: return .receipt(try device.receipt(for: stamp.deviceId))
    case .snapshot: return .snapshot(try device.snapshot())
    case .subscriptions: return .subscriptions(try subscriptions())
    case .appTransaction: return .appTransaction(stamp.apply(to: try device.appTransaction()))
    case .deviceId: return .deviceId(stamp.deviceId)
    case .verificationError:
      return .verificationError(try simulator.injectedError(for: .verification)?.code)
    }
  }

  private func transactions(in list: DeviceQuery.List) throws -> [Signed<TransactionInfo>] {
    if list == .currentEntitlements { return try currentEntitlements() }
    let listed = try device.history().filter { transaction, isFinished in
      let info = transaction.unverifiedPayload
      return !isFinished
        || (list == .all && (info.type != .consumable || info.revocationDate != nil))
    }
    return listed.reversed().map(\.transaction)
  }

  private func currentEntitlements() throws -> [Signed<TransactionInfo>] {
    let snapshot = try device.snapshot()
    let renewals = snapshot.renewalInfos.map(\.unverifiedPayload)
    var seen: Set<String> = []
    return snapshot.transactions.reversed().filter { signed in
      let info = signed.unverifiedPayload
      guard info.type != .consumable else { return false }
      guard let end = info.expiresDate else {
        return info.revocationDate == nil
          && seen.insert(info.type == .nonRenewing ? info.productId : info.transactionId).inserted
      }
      let graceEnd = renewals.first { $0.originalTransactionId == info.originalTransactionId }?
        .gracePeriodExpiresDate
      return seen.insert(info.originalTransactionId).inserted && info.revocationDate == nil
        && max(end, graceEnd ?? end) > device.simulator.now
    }
  }

  private func subscriptions() throws -> [DeviceReply.Subscription] {
    try device.subscriptions().map {
      DeviceReply.Subscription(
        state: $0.state, transaction: stamp.apply(to: $0.transaction),
        renewalInfo: stamp.apply(to: $0.renewalInfo))
    }
  }

  private func addingContext(to update: StoreUpdate) -> StoreUpdate {
    let changedIds = update.renewalInfos.map(\.unverifiedPayload.originalTransactionId)
    // An error that is injected into the status call silences the updates of status too.
    let all = changedIds.isEmpty ? [] : (try? subscriptions()) ?? []
    var update = update
    update.context = StoreUpdate.Context(
      time: device.simulator.now,
      changedSubscriptions: all.filter {
        changedIds.contains($0.transaction.unverifiedPayload.originalTransactionId)
      })
    return update
  }

  /// Any other error, such as a ledger's, could not be coded, and is a failure of the system.
  private func refusal(for error: any Error) -> PaymentError {
    error as? PaymentError ?? PaymentError(.system, String(describing: error))
  }
}
