import ShopbellSimulator
import ShopbellStore

extension Playthrough {
  /// Plays one step and checks the rules. A step that is impossible just now is left out.
  func play(_ action: StoreAction) async throws -> Violation? {
    switch action.kind {
    case .app(.buy(let id, _)):
      if let violation = try await buy(id) { return violation }
    case .app(let step):
      guard try await perform(step) else { return nil }
      record(action)
      if step.onlySetsFault { return nil }
    default:
      try await tick()
      do {
        try await performAtStore(action)
      } catch let error as ActionError {
        refusal = error
        return nil
      }
      record(action)
      try await app?.settle()
      if action.happensOutOfSight { await app?.use { await $0.enterForeground() } }
    }
    return try await check()
  }

  private func perform(_ step: AppAction) async throws -> Bool {
    switch step {
    case .buy: return false
    case .restore: try await restore()
    case .signIn(let user): return try await signIn(AppUser(rawValue: user) ?? .first)
    case .quit: try await quit()
    case .launch: try await launch()
    case .reinstall: try await reinstall()
    case .crash(let point, let count): faults.state.withLock { $0.crash = (point, count) }
    case .failStorage: faults.state.withLock { $0.isStorageFailing = true }
    case .fixStorage: faults.state.withLock { $0.isStorageFailing = false }
    case .duplicate: return isAppRunning && app?.backend.duplicateLastDelivery() == true
    case .holdDeliveries: faults.state.withLock { $0.holdsDeliveries = true }
    case .deliverNewestFirst: try await releaseDeliveries()
    }
    return true
  }

  private func buy(_ id: String) async throws -> Violation? {
    if !isAppRunning { try await launch() }
    try await tick()
    let (before, wasExcused) = (account, isExcused)
    let error = await app?.use { try await $0.buy(id) }
    try await app?.settle()
    let mustReachStore =
      !wasExcused && before.hasReasonToBuy(id, in: store.catalog, features: recipe.features)
    var attempt: FaultyBackend.Attempt?
    let violation = try await patiently {
      attempt = app?.backend.takeAttempt()
      guard attempt == nil, mustReachStore, !isExcused else { return nil }
      let cause = error.map { ", and threw \($0)" } ?? ""
      return Violation(.buyingWorks, "buying \(id) in the app did not reach the store\(cause)")
    }
    record(StoreAction(.app(.buy(id, sale: attempt?.sale(after: before)))))
    return violation
  }

  func restore() async throws {
    if !isAppRunning { try await launch() }
    await app?.use { try await $0.restore() }
    try await app?.settle()
    if app?.isSound == true, try store.injectedError(for: .sync) == nil {
      allowances.awaitingRestore.remove(user)
    }
  }

  private func signIn(_ next: AppUser) async throws -> Bool {
    guard recipe.hasUsers, next != user else { return false }
    (user, allowances.hasSwitchedUser) = (next, true)
    if isAppRunning {
      await app?.use { try await ($0 as? any SignInDriver)?.signIn(next.id) }
    } else {
      try await launch()
    }
    return true
  }

  private func reinstall() async throws {
    try await quit()
    eraseDisk()
    let account = try store.account(of: AppAction.customer)
    allowances.forgottenIds.formUnion(
      Set(account.transactions.map(\.transactionId)).subtracting(account.unfinishedIds))
    allowances.awaitingRestore = Set(AppUser.allCases)
    try await launch()
  }

  func releaseDeliveries() async throws {
    faults.state.withLock { $0.holdsDeliveries = false }
    while let app, app.backend.deliverNewestHeld() { try await app.settle() }
  }

  /// An app tells two versions of a transaction apart by when they were signed, so no two steps
  /// may share an instant. Beside leaps of whole days, the seconds change no outcome.
  private func tick() async throws {
    try await performAtStore(Self.oneSecond)
  }

  private func performAtStore(_ action: StoreAction) async throws {
    guard let app else { return try store.perform(action) }
    try await app.hosted { [store] in try store.perform(action) }
  }

  private static let oneSecond: StoreAction = .advance(by: .seconds(1))
}

extension StoreAction {
  /// Whether the customer is away from the app meanwhile, and access can end with no transaction.
  fileprivate var happensOutOfSight: Bool {
    switch kind {
    case .clock(let action): action.isAdvance
    case .subscription(_, _, .cancel), .subscription(_, _, .expire): true
    default: false
    }
  }
}

extension AppAction {
  /// Whether neither the app nor the store notices the step yet, so that there is nothing to check.
  fileprivate var onlySetsFault: Bool {
    switch self {
    case .crash, .failStorage, .fixStorage, .holdDeliveries: true
    default: false
    }
  }
}

extension CustomerAccount {
  /// Whether no app could fairly refuse: nothing like it is owned, unfinished or asked for.
  fileprivate func hasReasonToBuy(_ id: String, in catalog: Catalog, features: Features) -> Bool {
    let group = catalog[id]?.groupId
    let retrying = subscriptions.filter { $0.state == .billingRetry }
    let held = access + retrying.map(\.transaction.unverifiedPayload.productId)
    return canMakePayments && awaitingApproval.isEmpty && unfinishedIds.isEmpty
      && !features.make(id, needlessBeside: held)
      && !held.contains { group != nil && catalog[$0]?.groupId == group }
  }
}

extension FaultyBackend.Attempt {
  /// What a store with no app must sell to end up the same, or nil if the attempt did nothing.
  fileprivate func sale(after before: CustomerAccount) -> Payment? {
    guard let outcome else { return nil }
    if case .purchased(let signed) = outcome {
      let info = signed.unverifiedPayload
      let isOld = before.transactions.contains { $0.transactionId == info.transactionId }
      let mayChangePlan = info.type == .autoRenewable && before.access.contains(info.productId)
      if isOld && !mayChangePlan { return nil }
    }
    return payment
  }
}
