import Foundation
import ShopbellStore

extension StoreSimulator {
  /// The names of the customers, in order of first mention.
  public func customers() throws -> [String] {
    try transact { state in state.customers.indices.map(state.name) }
  }

  package func knows(customer: String) throws -> Bool {
    try transact { $0.customerKeys[customer] != nil }
  }

  /// All that the store knows about a customer. Asking about a new one does not create them.
  public func account(of customer: String) throws -> CustomerAccount {
    try read(customer) { $0.account(of: $1) }
  }

  /// The error that is injected into a call, if any.
  public func injectedError(for call: SimulatedCall) throws -> PaymentError? {
    try transact { $0.injectedError(for: call) }
  }

  /// A customer's PKCS#7 app receipt, as of now. It needs a simulator that has a signer.
  ///
  /// Like Apple's, it holds every transaction except finished consumables.
  /// - Parameters:
  ///   - customer: Whose receipt it is.
  ///   - deviceId: The bytes that the receipt's device hash is made from.
  public func appReceipt(for customer: String, deviceId: Data? = nil) throws -> Data {
    guard let signer else {
      throw ActionError(.notApplicable, "an app receipt needs a simulator that has a signer")
    }
    let receipt = try read(customer) { state, key in
      var receipt = AppReceipt(
        bundleId: bundleId, environment: environment, creationDate: state.now)
      receipt.purchases = state.customers[key].transactions
        .filter {
          state.transactions[$0].type != .consumable || state.customers[key].unfinished.contains($0)
        }
        .map { AppReceipt.Purchase(state.info(transaction: $0)) }
      return receipt
    }
    return try signer.sign(receipt, deviceId: deviceId)
  }

  private func read<Value: Sendable>(_ name: String, _ body: (StoreState, CustomerKey) -> Value)
    throws
    -> Value
  {
    try transact { state in
      if let key = state.customerKeys[name] { return body(state, key) }
      defer { state.rollBack() }
      let newcomer = try state.customer(name)
      return body(state, newcomer)
    }
  }
}
