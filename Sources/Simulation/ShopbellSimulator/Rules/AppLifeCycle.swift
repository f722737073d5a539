import ShopbellStore

/// The app on a customer's devices: quitting, launching, finishing and restoring.
struct AppLifeCycle: StateUser {
  let state: StoreState
  let deliveries: Deliveries
  let outbox: Outbox

  func quit(on name: String?, of customer: CustomerKey) throws {
    for device in try deviceKeys(name, of: customer) { devices.setRunning(false, on: device) }
    outbox.note("quits the app", about: customer)
  }

  /// The app gets all that it has not finished. The stand-in app finishes it at once.
  func launch(on name: String?, of customer: CustomerKey, isReinstall: Bool) throws {
    let launched = try deviceKeys(name, of: customer)
    for device in launched {
      devices.setRunning(true, on: device)
      // The queues of the installation that is gone never hear from the store again.
      if isReinstall { deliveries.disconnect(nil, from: device) }
      if isReinstall { devices.setReceipt(nil, on: device) }
      deliveries.tell(customer, .catchUp(device: device.place))
      releasePromotions(on: device)
    }
    let waiting = deliveries.unfinished(of: customer).filter { key in
      launched.contains { deliveries.reaches(key, $0) }
    }
    if !devices.hasOwnApp(customer) { waiting.reversed().forEach(deliveries.finish) }
    let found = waiting.isEmpty ? "" : ", which finds \(waiting.count) unfinished"
    outbox.note("\(isReinstall ? "reinstalls" : "launches") the app\(found)", about: customer)
  }

  func finishAll(of customer: CustomerKey, productId: String?) throws {
    let keys = deliveries.unfinished(of: customer).filter {
      productId == nil || history[$0].productId == productId
    }
    guard !keys.isEmpty else {
      let name = customers.name(of: customer)
      throw ActionError(.notFound, "\(name) has nothing of that kind to finish")
    }
    keys.reversed().forEach(deliveries.finish)
    outbox.note("finishes \(keys.count) unfinished", about: customer)
  }

  func promote(_ productId: String, on device: DeviceKey) {
    devices.addPromotion(Payment(productId: productId), on: device)
    outbox.note("taps \(productId) in the App Store", about: device.customer)
    releasePromotions(on: device)
  }

  func restore(for customer: CustomerKey) {
    if let error = conditions.injectedError(for: .sync) {
      return outbox.note("fails to restore: \(error.reason)", about: customer)
    }
    let ids = restorable(of: customer).map { history[$0].productId }
    outbox.note(
      "restores \(ids.isEmpty ? "nothing" : ids.joined(separator: ", "))", about: customer)
    deliveries.tell(customer, .historyReplaced)
  }

  /// Finished non-consumables, and subscriptions that give access.
  func restorable(of customer: CustomerKey) -> [TransactionKey] {
    let plans = subscriptions.keys(of: customer).filter { subscriptions[$0].givesAccess }
    let periods = plans.map { history.latestIssue(of: subscriptions[$0].latest) }
    return (history.nonConsumables(of: customer) + periods).filter(deliveries.isFinished)
  }

  func snapshot(of customer: CustomerKey) -> PurchaseSnapshot {
    let keys = history.transactions(of: customer).filter { key in
      if history[key].wasEverRevoked { return true }
      guard history[key].subscription != nil else { return history[key].type != .consumable }
      // An upgraded period keeps its old end, so a stale copy of it would still look valid.
      let looksCurrent =
        history[key].upgradeRefund != nil && history[key].expiresDate ?? time.now > time.now
      return looksCurrent || subscriptions.current(at: key, in: history) != nil
    }
    return PurchaseSnapshot(
      transactions: keys.map(deliveries.transaction),
      renewalInfos: subscriptions.keys(of: customer).map(deliveries.renewalInfo))
  }

  /// The named device, or with no name all of them.
  private func deviceKeys(_ name: String?, of customer: CustomerKey) throws -> [DeviceKey] {
    let named = try devices.findOrAdd(name, of: customer)
    return name == nil ? devices.all(of: customer) : [named]
  }

  private func releasePromotions(on device: DeviceKey) {
    guard deliveries.isListening(device) else { return }
    for payment in devices.takePromotions(on: device) {
      deliveries.tell(device.customer, .promoted(payment, device: device.place))
    }
  }
}
