// In these actions a nil device means all the customer's devices.
extension StoreAction {
  /// Quits the app. Transactions then stay unfinished, and a queue of yours is cut off.
  public static func quit(_ customer: String, device: String? = nil) -> StoreAction {
    onDevices("quit", customer, device) { $0.quit($1, of: $2) }
  }

  /// Starts the app again, which gets all that is unfinished. A queue of yours resumes.
  public static func launch(_ customer: String, device: String? = nil) -> StoreAction {
    onDevices("launch", customer, device) { $0.launch($1, of: $2) }
  }

  /// Installs the app afresh and starts it. A queue of yours gets no more updates: make a new one,
  /// with empty storage.
  public static func reinstall(_ customer: String, device: String? = nil) -> StoreAction {
    onDevices("reinstall", customer, device) { $0.launch($1, of: $2, isReinstall: true) }
  }

  /// Restores purchases. The timeline tells what comes back.
  public static func restore(_ customer: String) -> StoreAction {
    StoreAction("restore", customer) { try $0.restore(for: $0.customer(customer)) }
  }

  /// Finishes the customer's unfinished transactions, of one product or with nil of all.
  public static func finish(_ customer: String, _ product: String? = nil) -> StoreAction {
    StoreAction("finish", customer, product) {
      try $0.finishAll(of: $0.customer(customer), productId: product)
    }
  }

  /// Delivers a transaction to the running app once more, finished or not.
  public static func redeliver(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction("redeliver", customer, product, which.word) {
      try $0.redeliver($0.transaction(customer, product, which))
    }
  }

  private static func onDevices(
    _ verb: String, _ customer: String, _ device: String?,
    rule: @escaping @Sendable (inout StoreState, [Int], CustomerKey) -> Void
  ) -> StoreAction {
    StoreAction(verb, customer, option("device", device)) { state in
      let key = try state.customer(customer)
      let devices = try state.devices(device, of: key)
      rule(&state, devices, key)
    }
  }
}

extension Verb {
  static let devices: [Verb] = [
    Verb("quit CUSTOMER [device=NAME]", "Quit the app, so that nothing gets finished") {
      try .quit($0.customer(), device: $0.option("device"))
    },
    Verb("launch CUSTOMER [device=NAME]", "Start it, and deliver what is unfinished") {
      try .launch($0.customer(), device: $0.option("device"))
    },
    Verb("reinstall CUSTOMER [device=NAME]", "Install it afresh and start it") {
      try .reinstall($0.customer(), device: $0.option("device"))
    },
    Verb("restore CUSTOMER", "Restore purchases") { try .restore($0.customer()) },
    Verb("finish CUSTOMER [PRODUCT]", "Finish what is unfinished") {
      try .finish($0.customer(), $0.wordsLeft > 0 ? $0.product() : nil)
    },
    Verb("redeliver CUSTOMER PRODUCT [WHICH]", "Deliver a transaction once more") {
      try .redeliver($0.customer(), $0.product(), which: $0.transactionChoice())
    },
  ]
}
