import ShopbellSimulator
import ShopbellStore

extension Playthrough {
  /// Plays one step and checks the rules. A step that is impossible just now is left out.
  func play(_ step: SearchStep) async throws -> Violation? {
    switch step {
    case .store(let action):
      try await tick()
      do {
        try await performAtStore(action)
      } catch let error as ActionError {
        refusal = error
        return nil
      }
      record(step)
      try await app?.settle()
      if action.happensOutOfSight { await app?.use { await $0.enterForeground() } }
    case .app(.buy(let id), _):
      if let violation = try await buy(id) { return violation }
    case .app(let step, _):
      guard try await perform(step) else { return nil }
      record(.app(step))
      if step.onlySetsHazard { return nil }
    }
    return try await check()
  }

  private func perform(_ step: AppStep) async throws -> Bool {
    switch step {
    case .buy: return false
    case .restore: try await restore()
    case .signIn(let user): return try await signIn(user)
    case .quit: try await quit()
    case .launch: try await launch()
    case .reinstall: try await reinstall()
    case .crash(let point, let count): hazards.state.withLock { $0.crash = (point, count) }
    case .failStorage: hazards.state.withLock { $0.isStorageFailing = true }
    case .fixStorage: hazards.state.withLock { $0.isStorageFailing = false }
    case .duplicate: return isAppRunning && app?.backend.duplicateLastDelivery() == true
    case .holdDeliveries: hazards.state.withLock { $0.holdsDeliveries = true }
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
    record(.app(.buy(id), effect: attempt?.action(after: before)))
    return violation
  }

  func restore() async throws {
    if !isAppRunning { try await launch() }
    await app?.use { try await $0.restore() }
    try await app?.settle()
    if app?.isSound == true, try store.injectedError(for: .sync) == nil {
      excuses.awaitingRestore.remove(user)
    }
  }

  private func signIn(_ next: AppUser) async throws -> Bool {
    guard recipe.hasUsers, next != user else { return false }
    (user, excuses.hasSwitchedUser) = (next, true)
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
    let account = try store.account(of: SearchStep.customer)
    excuses.forgottenIds.formUnion(
      Set(account.transactions.map(\.transactionId)).subtracting(account.unfinishedIds))
    excuses.awaitingRestore = Set(AppUser.allCases)
    try await launch()
  }

  func releaseDeliveries() async throws {
    hazards.state.withLock { $0.holdsDeliveries = false }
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
    ["advance", "advance-to", "cancel", "expire"].contains(description.prefix { $0 != " " })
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
  /// The action that does the same to a store with no app, or nil if the attempt did nothing.
  fileprivate func action(after before: CustomerAccount) -> StoreAction? {
    guard let outcome else { return nil }
    if case .purchased(let signed) = outcome {
      let info = signed.unverifiedPayload
      let isOld = before.transactions.contains { $0.transactionId == info.transactionId }
      let mayChangePlan = info.type == .autoRenewable && before.access.contains(info.productId)
      if isOld && !mayChangePlan { return nil }
    }
    return .buy(
      SearchStep.customer, payment.productId, quantity: payment.quantity,
      token: payment.appAccountToken, offer: payment.offerId)
  }
}
