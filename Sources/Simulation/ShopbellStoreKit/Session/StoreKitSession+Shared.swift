import ShopbellStore

// What `SKTestSession` needs of a session. Its calls cannot suspend.
extension StoreKitSession {
  /// The session that the running task is scoped to, if any.
  package static var ofTask: StoreKitSession? { StoreKitScope.ofTask?.session }

  /// Launches the app unless it runs, and takes every call that comes from outside any scope.
  package func share() {
    if scope.client.updates == nil { scope.client.startLaunching() }
    StoreKitScope.shared.withLock { $0 = scope }
  }

  /// Drops what the app has yet to hear or to finish, once the history is erased.
  package func forgetTransactions() { scope.client.updates?.forgetTransactions() }

  package func transaction(for signed: Signed<TransactionInfo>) -> Transaction {
    scope.client.result(for: signed).unsafePayloadValue
  }
}
