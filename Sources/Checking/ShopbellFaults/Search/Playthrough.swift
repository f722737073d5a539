import Foundation
import ShopbellSimulator
import ShopbellStore

/// One sequence of steps, played against a fresh store and a fresh installation of the app.
final class Playthrough {
  let store: StoreSimulator
  let faults: DeviceFaults = DeviceFaults()
  private let search: AppSearch
  private let device: SimulatedDevice
  private let installation: any AppInstallation
  private var judge: Judge
  private var running: (app: any LaunchedApp, process: AppProcess, backend: FaultyBackend)?
  /// The product whose payment sheet is up.
  private(set) var sheet: String?
  private(set) var user: AppUser = .first
  /// The revoked transactions that a running app was told of.
  private var toldRevocations: Set<String> = []
  private var remarks: Set<String> = []

  /// The steps that had an effect.
  private(set) var played: [StoreAction] = []
  /// Why the store last refused a step.
  private(set) var refusal: ActionError?

  var account: CustomerAccount { judge.account }
  var isAppRunning: Bool { running?.process.isAlive == true }
  var token: UUID? { search.abilities.hasUsers ? user.id : nil }
  private var app: (any LaunchedApp)? { running?.app }

  /// Whether the app cannot be blamed just now: it is down, failed to save, is in the middle of a
  /// purchase, or has not been told.
  private var isExcused: Bool {
    running?.process.isSound != true || sheet != nil || faults.state.withLock { $0.holdsDeliveries }
  }

  init(_ search: AppSearch, installation: any AppInstallation) throws {
    self.search = search
    self.installation = installation
    store = try search.makeStore()
    device = try store.device(for: AppAction.customer)
    judge = Judge(
      catalog: store.catalog, terms: search.terms,
      account: try store.account(of: AppAction.customer))
  }

  /// Launches the app, plays steps until `next` has no more, and stops at the first broken rule.
  func run(_ next: (Playthrough) throws -> StoreAction?) async throws -> SequenceOutcome {
    var broken: Violation?
    do {
      search.willPlay?("the first launch")
      try await launch()
      while let step = try next(self) {
        try Task.checkCancellation()
        try await play(step)
      }
      try await recover()
    } catch let violation as Violation {
      broken = violation
    } catch {
      try? await quit()
      throw error
    }
    try await quit()
    let asked = Set(played.compactMap(Topic.exercised)).subtracting(Topic.prepared)
    return SequenceOutcome(
      failure: broken.map { Counterexample(steps: played, violation: $0) },
      topics: asked.union(faults.topicsMet.withLock { $0 }), remarks: remarks)
  }

  /// Ends all trouble and gives each user a launch, after which there is no excuse left.
  private func recover() async throws {
    search.willPlay?("the recovery that follows the last step")
    do {
      try await releaseDeliveries()
      try await check()
      faults.state.withLock { $0 = DeviceFaults.State(order: $0.order) }
      for call in [SimulatedCall.sync, .verification, .loadProducts, .subscriptionStatus]
      where try store.injectedError(for: call) != nil {
        try store.perform(.injectError(call, nil))
      }
      let hasOtherPaid = account.transactions.contains { $0.appAccountToken == user.other.id }
      for next in search.abilities.hasUsers && hasOtherPaid ? [user, user.other] : [user] {
        user = next
        try await launch()
        guard judge.awaitingRestore.contains(user) else { continue }
        try await restore()
        try await check()
      }
    } catch var violation as Violation {
      violation.detail += " (in the recovery that follows the last step)"
      throw violation
    }
  }

  // MARK: Steps

  /// Plays one step and checks the rules. A step that is impossible just now is left out.
  private func play(_ action: StoreAction) async throws {
    if !isAppRunning { sheet = nil }
    guard sheet.map(StepEffect(of: action).canHappen(atSheetOf:)) ?? true else { return }
    search.willPlay?(action.description)
    // It is recorded first, so that the scenario of a trap ends with the step that led to it.
    played.append(action)
    let isPossible: Bool
    if case .app(let step) = action.kind {
      isPossible = try await perform(step)
    } else {
      isPossible = try await perform(atStore: action)
    }
    if !isPossible { played.removeLast() }
  }

  private func perform(_ step: AppAction) async throws -> Bool {
    if faults.state.withLock({ $0.prepare(step) }) { return true }
    switch step {
    case .buy(let id, let sale): try await buy(id, quantity: sale?.quantity ?? 1)
    case .openSheet(let id):
      guard search.abilities.hasOwnProcess else { return false }
      if !isAppRunning { try await launch() }
      sheet = id
      try await app?.use(.openSheet(id))
    case .restore: try await restore()
    case .signIn(let number):
      guard search.abilities.hasUsers, number != user.rawValue else { return false }
      user = user.other
      judge.noteSignIn()
      if isAppRunning { try await app?.use(.signIn(user.id)) } else { try await launch() }
    case .quit: try await quit()
    case .launch:
      try await launch()
      return true
    case .reinstall:
      try await quit()
      try installation.uninstall()
      try store.perform(.reinstall(AppAction.customer))
      judge.noteReinstall()
      try await launch()
      return true
    case .foreground:
      guard isAppRunning else { return false }
      try await app?.use(.leave)
      try await app?.use(.comeBack)
    case .duplicate:
      guard isAppRunning, running?.backend.duplicateLastDelivery() == true else { return false }
    case .deliverNewestFirst: try await releaseDeliveries()
    case .expectAccess, .expectUnits: try await expect(step)
    default: break
    }
    try await check()
    return true
  }

  private func perform(atStore action: StoreAction) async throws -> Bool {
    let effect = StepEffect(of: action)
    // StoreKit 1 tells a running app little, so such an app gets every chance to look.
    let isAway =
      sheet == nil && (effect.happensOutOfSight || search.abilities.usesStoreKit1 && effect.isNews)
    if isAway { try await app?.use(.leave) }
    let promoted = effect.promotedId.flatMap { search.terms.promoted.contains($0) ? $0 : nil }
    let isSaleDue = try promoted.map { try judge.hasReasonToBuy($0) && isOnSale($0) } ?? false
    if case .clock(.start) = action.kind { try await quit() } else { try await tick() }
    do {
      try await atStore(action)
    } catch let error as ActionError {
      if error.code == .expectationFailed, search.abilities.hasOwnProcess {
        throw Violation(.expectationHolds, error.description)
      }
      refusal = error
      if isAway { try await app?.use(.comeBack) }
      // The app has noticed nothing unless it was sent away, and then a replay must do the same.
      guard isAway, search.abilities.hasOwnProcess else { return false }
      played[played.count - 1] = .app(.foreground)
      try await check()
      return true
    }
    if effect.isNews { judge.noteChangeAtStore() }
    if effect.needsRestore(usingStoreKit1: search.abilities.usesStoreKit1) { judge.needRestore() }
    if effect.opensApp, !isAppRunning { try await launch() }
    try await app?.settle()
    if isAway { try await app?.use(.comeBack) }
    if let promoted {
      _ = try await awaitAttempt(isDue: isSaleDue, "tapping \(promoted) in the App Store")
    }
    try await check()
    return true
  }

  private func buy(_ id: String, quantity: Int) async throws {
    if !isAppRunning { try await launch() }
    try await tick()
    let (before, isConfirming) = (account, sheet.take() != nil)
    let isWanted = try !isExcused && !isConfirming && judge.hasReasonToBuy(id) && isOnSale(id)
    let count = search.abilities.buysQuantities ? quantity : 1
    judge.noteChangeAtStore()
    _ = running?.backend.takeAttempt()
    let alert = try await app?.use(isConfirming ? .confirmSheet : .buy(id, quantity: count))
    try await app?.settle()
    let attempt = try await awaitAttempt(isDue: isWanted, "buying \(id) in the app", alert: alert)
    if attempt == nil, isWanted, !isExcused, judge.outagesSinceLaunch == [.products] {
      remarks.insert(
        "After products failed to load, buying did not work again until the next launch. That is "
          + "a bug unless the app's paywall loads them again.")
    }
    // The quantity is part of the tap, which a replay repeats whatever came of it.
    let sale =
      attempt?.sale(after: before) ?? (count > 1 ? Payment(productId: id, quantity: count) : nil)
    played[played.count - 1] = .app(.buy(id, sale: sale))
  }

  private func awaitAttempt(isDue: Bool, _ what: String, alert: String? = nil) async throws
    -> FaultyBackend.Attempt?
  {
    var attempt: FaultyBackend.Attempt?
    try await patiently {
      attempt = running?.backend.takeAttempt()
      guard attempt == nil, isDue, !isExcused, judge.outagesSinceLaunch.isEmpty else { return nil }
      let cause = alert.map { ", and threw \($0)" } ?? ""
      return Violation(.buyingWorks, "\(what) did not reach the store\(cause)")
    }
    return attempt
  }

  private func restore() async throws {
    if !isAppRunning { try await launch() }
    try await app?.use(.restore)
    try await app?.settle()
    try look()
    if running?.process.isSound == true, try store.injectedError(for: .sync) == nil,
      faults.state.withLock({ $0.network == .normal })
    {
      judge.noteRestore(by: user)
    }
  }

  private func launch() async throws {
    try await quit()
    judge.noteLaunch(outages: try outages())
    let process = AppProcess(faults: faults)
    let backend = FaultyBackend(device: device, process: process, abilities: search.abilities)
    let setting = LaunchSetting(device: device, backend: backend, process: process, user: user.id)
    let missed = search.abilities.usesStoreKit1 ? try missedRevocations() : nil
    running = (try await installation.launch(in: setting), process, backend)
    try await app?.settle()
    missed.map(backend.push)
    try await check()
    try await checkIntroOffers()
  }

  private func quit() async throws {
    sheet = nil
    try await running.take()?.app.close()
  }

  private func releaseDeliveries() async throws {
    faults.state.withLock { $0.holdsDeliveries = false }
    while running?.backend.deliverNewestHeld() == true { try await app?.settle() }
  }

  /// StoreKit 1 has no list of entitlements, so it tells of a refund at the next launch instead.
  private func missedRevocations() throws -> StoreUpdate? {
    var update = StoreUpdate()
    update.revocations = try device.history().filter { transaction, isFinished in
      let isKnown = toldRevocations.contains(transaction.unverifiedPayload.transactionId)
      return transaction.isRevoked && !(isKnown && isFinished)
    }.map(\.transaction)
    return update.revocations.isEmpty ? nil : update
  }

  /// An app tells two versions of a transaction apart by when they were signed, so no two steps
  /// may share an instant. Beside leaps of whole days, the seconds change no outcome.
  private func tick() async throws { try await atStore(.advance(by: .seconds(1))) }

  private func atStore(_ action: StoreAction) async throws {
    guard let app else { return try store.perform(action) }
    try await app.host { [store] in try store.perform(action) }
  }

  // MARK: Checks

  /// Compares what the app has granted with the store's truth.
  private func check() async throws {
    try await patiently {
      try await app?.settle()
      let granted = isExcused ? nil : try await app?.granted()
      try look()
      guard let granted else { return nil }
      Topic.seen(in: account).forEach(faults.note)
      if judge.hasEndedPass { faults.note(.endOfPass) }
      if let violation = try judge.violation(in: granted, user: user) { return violation }
      if judge.outagesSinceLaunch.isEmpty, let left = try device.records().transactions.first {
        return left.violation
      }
      toldRevocations = Set(
        account.transactions.filter { $0.revocationDate != nil }.map(\.transactionId))
      return nil
    }
  }

  /// Only a fresh launch is asked, since an app may keep the answer, and only about the groups for
  /// which it would show its paywall.
  private func checkIntroOffers() async throws {
    guard search.abilities.showsIntroOffers, !isExcused, judge.outagesSinceLaunch.isEmpty,
      !judge.awaitingRestore.contains(user)
    else { return }
    let held = Set(account.access.map { store.catalog[$0]?.groupId })
    let plans = search.products.filter { $0.introductoryOffer != nil && !held.contains($0.groupId) }
    for plan in try device.products(for: plans.map(\.id)) {
      let isEligible = plan.subscription?.isEligibleForIntroOffer == true
      try await patiently {
        guard try await app?.showsIntroOffer(for: plan.id) == !isEligible else { return nil }
        return Violation(
          .introOfferIsTrue, "the offer of \(plan.id) is \(isEligible ? "hidden" : "shown")",
          situation: "the customer is \(isEligible ? "eligible" : "no longer eligible")")
      }
      faults.note(.introEligibility)
    }
  }

  private func expect(_ expectation: AppAction) async throws {
    if !isAppRunning { try await launch() }
    try await patiently {
      try await app?.settle()
      return expectation.complaint(about: try await app?.granted())
        .map { Violation(.expectationHolds, $0) }
    }
  }

  /// Throws the violation that `find` still finds when the app has had all its time.
  private func patiently(_ find: () async throws -> Violation?) async throws {
    var attempt = 0
    while let violation = try await find() {
      guard try await app?.waitLonger(attempt: attempt) == true else { throw violation }
      attempt += 1
    }
  }

  private func look() throws {
    judge.look(
      at: try store.account(of: AppAction.customer), now: store.now, token: token,
      outages: try outages())
  }

  private func outages() throws -> Set<Judge.Outage> {
    try Set(Judge.Outage.allCases).filter { outage in
      switch outage {
      case .verification: try store.injectedError(for: .verification) != nil
      case .products: try store.injectedError(for: .loadProducts) != nil
      case .subscriptionStatus: try store.injectedError(for: .subscriptionStatus) != nil
      case .network: faults.state.withLock { $0.network != .normal && $0.network != .slow }
      }
    }
  }

  private func isOnSale(_ id: String) throws -> Bool {
    try store.injectedError(for: .loadProducts) == nil && !device.products(for: [id]).isEmpty
  }
}

/// One of the two people who sign in to the app.
enum AppUser: Int, CaseIterable {
  case first = 1
  case second = 2

  var id: UUID { UUID(uuid: (0, 0, 0, 0, 0, 0, 0x40, 0, 0x80, 0, 0, 0, 0, 0, 0, UInt8(rawValue))) }
  var other: AppUser { self == .first ? .second : .first }
}
