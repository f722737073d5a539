/// The store's side of the conversation: what the backend pushes becomes events.
extension PaymentQueue {
  func connectIfNeeded() async {
    guard state.withLock({ $0.connection == nil }) else { return }
    do {
      let connection = try await backend.connect { [weak self] update in
        guard let self else { return }
        line.add { self.receive(update) }
      }
      state.withLock { $0.connection = connection }
    } catch {
      post(StoreWorkFailed(work: "connect to the store", error: error))
    }
  }

  private func receive(_ update: StoreUpdate) {
    if let storefront = update.storefront {
      let previous = state.withLock { exchange(&$0.storefront, with: storefront) }
      if let previous, previous != storefront { post(StorefrontChanged(storefront: storefront)) }
    }
    if !update.transactions.isEmpty {
      let entries = state.withLock { state in update.transactions.map { state.entries.receive($0) }
      }
      post(TransactionsUpdated(transactions: entries))
    }
    if !update.revocations.isEmpty {
      post(TransactionsRevoked(transactions: update.revocations))
    }
    if !update.amendments.isEmpty || !update.renewalInfos.isEmpty || update.needsSnapshot {
      post(
        PurchasesAmended(
          transactions: update.amendments, renewalInfos: update.renewalInfos,
          needsSnapshot: update.needsSnapshot))
    }
    for payment in update.promotedPayments {
      let isWanted = weakDelegate.ask("shouldAddPromoted", default: false) {
        $0.paymentQueue(self, shouldAddPromoted: payment)
      }
      if isWanted { add(payment) }
    }
  }
}
