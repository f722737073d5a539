import ShopbellStore

extension SimulatedDevice {
  /// Every transaction that reaches this device, oldest first.
  package func history() throws -> [(transaction: Signed<TransactionInfo>, isFinished: Bool)] {
    try call { state in
      let customer = state.customers[key.customer]
      return customer.transactions.filter { state.reaches($0, device: key.device) }
        .map { (state.delivered($0), !customer.unfinished.contains($0)) }
    }
  }
}
