import ShopbellSimulator
import ShopbellStore

/// Why a correct app may have granted less than the store has sold.
struct Allowances {
  /// The new user's purchases may wait for the next launch.
  var hasSwitchedUser: Bool = false
  /// The users who have not restored since the app was reinstalled.
  var awaitingRestore: Set<AppUser> = []
  /// The transactions that were finished before the app was reinstalled, and consumables that were
  /// ever refunded: StoreKit's history does not show an app that such a refund was undone.
  var forgottenIds: Set<String> = []
}

extension Playthrough {
  /// Whether the app cannot be blamed just now: it is down, failed to save, or has not been told.
  var isExcused: Bool {
    app?.isSound != true || faults.state.withLock { $0.holdsDeliveries }
  }

  /// Compares what the app has granted with the store's truth.
  func check() async throws -> Violation? {
    try await patiently {
      try await app?.settle()
      let granted = isExcused ? nil : try await app?.granted()
      account = try store.account(of: AppAction.customer)
      for sale in account.transactions where sale.revocationDate != nil && sale.type == .consumable
      {
        allowances.forgottenIds.insert(sale.transactionId)
      }
      return try granted.flatMap(violation)
    }
  }

  /// Gives an app's own tasks, which nothing can await, some real time to put things right.
  func patiently(_ find: () async throws -> Violation?) async throws -> Violation? {
    var (waited, nap) = (Duration.zero, Duration.microseconds(200))
    while let violation = try await find() {
      guard waited < patience else { return violation }
      try await Task.sleep(for: min(nap, patience - waited))
      waited += nap
      nap *= 2
    }
    return nil
  }

  private func violation(in granted: Granted) throws -> Violation? {
    var truth = StoreTruth(
      account, at: store.now, user: token, forgottenIds: allowances.forgottenIds)
    truth.least.access = recipe.features.unlocked(by: truth.least.access)
    truth.most.access.formUnion(recipe.features.unlocked(by: truth.most.access))
    if let unknown = granted.access.subtracting(truth.most.access).filter(isUnknown).min() {
      throw FaultSearchError(
        .unknownProduct,
        "the app grants \(unknown.debugDescription), which is no product of the catalog; "
          + "list the products that unlock it in the search's features")
    }
    if let excess = truth.excess(in: granted) { return excess }
    guard !allowances.hasSwitchedUser else { return nil }
    if allowances.awaitingRestore.contains(user) { truth.least.access = [] }
    return truth.shortfall(in: granted) ?? unfinished()
  }

  private func isUnknown(_ name: String) -> Bool {
    store.catalog[name] == nil && recipe.features.productIds[name] == nil
  }

  private func unfinished() -> Violation? {
    guard !account.unfinishedIds.isEmpty else { return nil }
    let left = account.transactions.first {
      account.unfinishedIds.contains($0.transactionId)
        && (token == nil || $0.appAccountToken == token)
    }
    return left.map { Violation(.nothingUnfinished, "a purchase of \($0.productId) is unfinished") }
  }
}
