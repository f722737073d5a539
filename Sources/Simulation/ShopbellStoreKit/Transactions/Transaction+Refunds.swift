import ShopbellStore

extension Transaction {
  /// How the refund sheet closed.
  @nonexhaustive public enum RefundRequestStatus: Hashable, Sendable {
    /// The store has the request. A refund that it grants comes on ``Transaction/updates``.
    case success
    /// The customer backed out.
    case userCancelled
  }

  /// Why the store would not take a refund request.
  @nonexhaustive public enum RefundRequestError: Error, Hashable {
    /// A refund was already asked for, or given.
    case duplicateRequest
    /// The request could not be made, as for a transaction that the customer did not pay for.
    case failed
    /// The transaction cannot be refunded. It is thrown only as a simulated error.
    case ineligible
  }

  /// Shows the sheet that asks for a refund of this transaction.
  ///
  /// - Throws: ``RefundRequestError`` or ``StoreKitError``.
  public nonisolated(nonsending) func beginRefundRequest(in scene: AnyObject) async throws
    -> RefundRequestStatus
  {
    try await Self.requestRefund(of: id, at: origin.client)
  }

  /// Shows the sheet that asks for a refund of a transaction.
  ///
  /// - Throws: ``RefundRequestError`` or ``StoreKitError``.
  @MainActor public static func beginRefundRequest(for transactionID: UInt64, in scene: AnyObject)
    async throws -> RefundRequestStatus
  {
    let client = try StoreKitScope.client(for: "Transaction.beginRefundRequest(for:in:)")
    return try await requestRefund(of: transactionID, at: client)
  }

  @MainActor private static func requestRefund(of id: UInt64, at client: StoreKitClient)
    async throws -> RefundRequestStatus
  {
    let outcome = try await client.show(.refundRequest(transactionId: String(id)))
    if case .dismissed = outcome { return .userCancelled }
    return .success
  }
}
