import ShopbellStore

/// Devices, and the app that runs on them.
extension StoreState {
  /// A device exists from first mention. With no name, it is the customer's first.
  mutating func device(_ name: String?, of customer: CustomerKey) throws -> Int {
    let devices = customers[customer].devices
    if let place = devices.firstIndex(where: { $0.name == name || name == nil }) { return place }
    let name = name ?? SimulatedDevice.defaultName
    try Name.check(name, of: "device")
    customers[customer].devices.append(CustomerRecord.Device(name: name))
    return devices.count
  }

  /// The named device, or with no name all of them.
  mutating func devices(_ name: String?, of customer: CustomerKey) throws -> [Int] {
    let named = try device(name, of: customer)
    return name == nil ? Array(customers[customer].devices.indices) : [named]
  }

  mutating func quit(_ devices: [Int], of customer: CustomerKey) {
    for device in devices { customers[customer].devices[device].isRunning = false }
    note("quits the app", about: customer)
  }

  /// The app gets all that it has not finished. The stand-in app finishes it at once.
  mutating func launch(_ devices: [Int], of customer: CustomerKey, isReinstall: Bool = false) {
    for device in devices {
      customers[customer].devices[device].isRunning = true
      // The queues of the installation that is gone never hear from the store again.
      if isReinstall { connections[DeviceKey(customer: customer, device: device)] = nil }
      tell(customer, .catchUp(device: device))
      releasePromotions(on: DeviceKey(customer: customer, device: device))
    }
    let waiting = Set(devices.flatMap { unfinished(of: customer, on: $0) })
    if !customers[customer].hasOwnApp {
      customers[customer].unfinished.removeAll(where: waiting.contains)
    }
    let found = waiting.isEmpty ? "" : ", which finds \(waiting.count) unfinished"
    note("\(isReinstall ? "reinstalls" : "launches") the app\(found)", about: customer)
  }

  mutating func finish(_ key: TransactionKey) {
    let owner = transactions[key].owner
    guard customers[owner].unfinished.contains(key) else { return }
    customers[owner].unfinished.removeAll { $0 == key }
  }

  mutating func finishAll(of customer: CustomerKey, productId: String?) throws {
    let id = try productId.map { try product($0).id }
    let keys = customers[customer].unfinished.filter {
      id == nil || transactions[$0].productId == id
    }
    guard !keys.isEmpty else {
      throw ActionError(.notFound, "\(name(of: customer)) has nothing of that kind to finish")
    }
    for key in keys { finish(key) }
    note("finishes \(keys.count) unfinished", about: customer)
  }

  /// Delivers a transaction again, finished or not, as the store does when it loses a finish.
  mutating func redeliver(_ key: TransactionKey) {
    note("receives \(transactions[key].productId) again", about: transactions[key].owner)
    tell(transactions[key].owner, .newTransaction(key, exceptDevice: nil))
  }

  mutating func promote(_ productId: String, to customer: CustomerKey, device: Int) throws {
    let payment = Payment(productId: try product(productId).id)
    customers[customer].devices[device].promotedPayments.append(payment)
    note("taps \(productId) in the App Store", about: customer)
    releasePromotions(on: DeviceKey(customer: customer, device: device))
  }

  /// A promoted purchase waits on the device until an app is there to be asked.
  private mutating func releasePromotions(on key: DeviceKey) {
    guard connections[key] != nil, self[key].isRunning else { return }
    for payment in exchange(&self[key].promotedPayments, with: []) {
      tell(key.customer, .promoted(payment, device: key.device))
    }
  }

  /// A consumable goes only to the device that bought it. All else goes to every device.
  func reaches(_ key: TransactionKey, device: Int) -> Bool {
    transactions[key].type != .consumable || transactions[key].device == device
  }

  func unfinished(of customer: CustomerKey, on device: Int) -> [TransactionKey] {
    customers[customer].unfinished.filter { reaches($0, device: device) }
  }

  /// Finished non-consumables, and subscriptions that give access.
  func restorable(of customer: CustomerKey) -> [TransactionKey] {
    let owned = customers[customer].lasting.filter {
      transactions[$0].type == .nonConsumable && transactions[$0].revocation == nil
    }
    let subscribed = customers[customer].subscriptions.filter { subscriptions[$0].givesAccess }
    return (owned + subscribed.map { subscriptions[$0].latest })
      .filter { !customers[customer].unfinished.contains($0) }
  }

  mutating func restore(for customer: CustomerKey) {
    if let error = injectedError(for: .sync) {
      return note("fails to restore: \(error.reason)", about: customer)
    }
    let ids = restorable(of: customer).map { transactions[$0].productId }
    note("restores \(ids.isEmpty ? "nothing" : ids.joined(separator: ", "))", about: customer)
    tell(customer, .historyReplaced)
  }
}
