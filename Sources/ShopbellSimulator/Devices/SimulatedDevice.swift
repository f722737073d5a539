import ShopbellEvents
import ShopbellStore

/// One customer's device: the backend to give a `PaymentQueue`.
///
/// Get one from ``StoreSimulator/device(for:named:)``. While its app is quit, it pushes nothing
/// and every call but `connect` fails, as if the process were gone.
public final class SimulatedDevice: Sendable {
  static let defaultName: String = "phone"

  /// The store that the device talks to.
  public let simulator: StoreSimulator
  /// Whose device it is.
  public let customer: String
  /// The device's name among that customer's devices.
  public let name: String

  let key: DeviceKey
  let weakSheetDelegate: WeakDelegate<any PaymentSheetDelegate>

  init(simulator: StoreSimulator, customer: String, name: String, key: DeviceKey) {
    self.simulator = simulator
    self.customer = customer
    self.name = name
    self.key = key
    weakSheetDelegate = WeakDelegate(center: simulator.center)
  }

  /// Who answers the payment sheet. It is held weakly.
  public var sheetDelegate: (any PaymentSheetDelegate)? {
    get { weakSheetDelegate.value }
    set { weakSheetDelegate.value = newValue }
  }

  /// The state of each subscription that the customer has or has had.
  public func subscriptions() throws -> [SubscriptionSummary] {
    try call(.subscriptionStatus) { $0.summaries(of: key.customer, forDevice: true) }
  }

  /// The subscriptions that the store's own management sheet would list: those not yet ended.
  public func manageSubscriptions() throws -> [SubscriptionSummary] {
    try call(.manageSubscriptions) { $0.summaries(of: key.customer, forDevice: true) }
      .filter { $0.state != .expired && $0.state != .revoked }
  }

  /// The customer's purchase of the app itself.
  public func appTransaction() throws -> Signed<AppTransactionInfo> {
    try call(.appTransaction) { $0.delivered($0.appTransaction(of: key.customer)) }
  }

  /// Asks for a refund, as the store's refund sheet does. An action then grants or declines it.
  public func requestRefund(
    transactionId: String, reason: ConsumptionRequestReason = .unintendedPurchase
  ) throws {
    try call(.refundRequest) { state in
      guard let transaction = state.transaction(id: transactionId, of: key.customer),
        state.transactions[transaction].sharedFrom == nil
      else {
        throw PaymentError(.refundFailed, "\(customer) did not pay for that transaction")
      }
      try state.requestRefund(of: transaction, reason: reason)
    }
  }

  /// Redeems an offer code, as the store's code sheet does. The transaction comes as an update.
  public func redeem(code: String) throws {
    try call(.offerCodeRedeem) {
      try $0.redeem(code, productId: nil, for: key.customer, device: key.device)
    }
  }

  /// Runs one request from the app, unless the app is quit or an error is injected into it.
  func call<Value: Sendable>(
    _ call: SimulatedCall? = nil, _ body: (inout StoreState) throws -> Value
  ) throws -> Value {
    try simulator.transact { state in
      guard state[key].isRunning else {
        throw PaymentError(.system, "the app on \(customer)'s \(name) is not running")
      }
      if let error = call.flatMap(state.injectedError) { throw error }
      return try body(&state)
    }
  }
}

extension StoreState {
  func transaction(id: String, of customer: CustomerKey) -> TransactionKey? {
    transactionKey(id: id).flatMap { transactions[$0].owner == customer ? $0 : nil }
  }
}
