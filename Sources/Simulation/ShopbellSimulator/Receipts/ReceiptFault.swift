/// A status that a test has told `verifyReceipt` to answer with.
package struct ReceiptFault: Codable, Sendable {
  let status: Int
  /// How many more calls get it. With nil, all do.
  let calls: Int?

  func check() throws(ActionError) {
    guard (21_000...21_010).contains(status) || (21_100...21_199).contains(status) else {
      throw ActionError(
        .invalidArgument, "the status takes 21000 to 21010, or 21100 to 21199, not \(status)")
    }
    if let calls, !(1...10_000).contains(calls) {
      throw ActionError(.invalidArgument, "the count takes 1 to 10,000, not \(calls)")
    }
  }
}

extension StoreRules {
  /// What is left of the injected status, as the action that would ask for it.
  package var armedReceiptFault: StoreAction? {
    state.conditions.receiptFault.map { StoreAction(.store(.verifyReceipt($0))) }
  }

  /// The injected status that the next call to `verifyReceipt` meets, which is then used up.
  package func takeReceiptFault() -> Int? {
    guard let fault = state.conditions.receiptFault else { return nil }
    if let calls = fault.calls {
      state.conditions.receiptFault =
        calls > 1 ? ReceiptFault(status: fault.status, calls: calls - 1) : nil
    }
    return fault.status
  }
}
