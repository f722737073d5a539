import Foundation
import ShopbellSimulator
import ShopbellStore

/// Compares what an app has granted with what the store has sold, and allows for all that a correct
/// app could not have known.
struct Judge {
  /// A source of truth that the app cannot reach, or must not believe.
  enum Outage: CaseIterable {
    case verification, products, subscriptionStatus, network
  }

  private let catalog: Catalog
  private let terms: AppTerms

  /// The store's records as of the last look.
  private(set) var account: CustomerAccount
  private var truth = StoreTruth()
  private var token: UUID?

  /// The new user's purchases may wait for the next launch.
  private var hasSwitchedUser = false
  /// The users whom only a restore can tell of all they own.
  private(set) var awaitingRestore: Set<AppUser> = []
  /// Transactions whose grants an app may have lost for good: those finished before a reinstall or
  /// while unverified, and consumables that were ever refunded, since StoreKit's history does not
  /// show an app that such a refund was undone.
  private var forgottenIds: Set<String> = []
  /// An app need not try again before its next launch, so these count until then.
  private(set) var outagesSinceLaunch: Set<Outage> = []
  /// All that the store has allowed since the app was last known to be up to date.
  private var recentAccess: Set<String> = []
  /// What the app had unlocked when it was last up to date, if the store has not changed since.
  private var confirmedAccess: Set<String> = []
  /// The most that any user was owed when verification began to fail.
  private var verified: Granted?

  init(catalog: Catalog, terms: AppTerms, account: CustomerAccount) {
    (self.catalog, self.terms, self.account) = (catalog, terms, account)
  }

  var hasEndedPass: Bool { truth.hasEndedPass }

  // MARK: Keeping up

  mutating func look(
    at account: CustomerAccount, now: Date, token: UUID?, outages: Set<Outage>
  ) {
    if !outages.contains(.verification) {
      verified = nil
    } else {
      verified = verified ?? allowing(StoreTruth(self.account, at: now).most)
      forgottenIds.formUnion(account.transactions.map(\.transactionId))
      needRestore()
    }
    for sale in account.transactions where sale.revocationDate != nil && sale.type == .consumable {
      forgottenIds.insert(sale.transactionId)
    }
    (self.account, self.token) = (account, token)
    truth = StoreTruth(
      account, at: now, user: token, forgottenIds: forgottenIds, passDays: terms.passDays)
    outagesSinceLaunch.formUnion(outages)
    recentAccess.formUnion(truth.most.access)
  }

  mutating func noteLaunch(outages: Set<Outage>) {
    (hasSwitchedUser, outagesSinceLaunch) = (false, outages)
    // Entitlements are on the device, so only the lack of products is no excuse at a launch.
    if !outages.isSubset(of: [.products]) { confirmedAccess = [] }
  }

  mutating func noteChangeAtStore() { confirmedAccess = [] }
  mutating func noteSignIn() { (hasSwitchedUser, confirmedAccess) = (true, []) }
  mutating func needRestore() { awaitingRestore = Set(AppUser.allCases) }

  mutating func noteRestore(by user: AppUser) {
    if outagesSinceLaunch.isEmpty { awaitingRestore.remove(user) }
  }

  mutating func noteReinstall() {
    let all = Set(account.transactions.map(\.transactionId))
    forgottenIds.formUnion(all.subtracting(account.unfinishedIds))
    confirmedAccess = []
    needRestore()
  }

  // MARK: Judging

  mutating func violation(in granted: Granted, user: AppUser) throws -> Violation? {
    var granted = granted
    granted.access.subtract(terms.tips)
    for tip in terms.tips { granted.units[tip] = nil }
    try refuseUnknownNames(in: granted)

    var bounds = truth
    bounds.most = allowing(truth.most, asOfLate: !outagesSinceLaunch.isEmpty)
    if let violation = unverifiedGrant(in: granted) ?? bounds.excess(in: granted) {
      return explained(violation)
    }
    guard !hasSwitchedUser else { return nil }

    bounds.least.access = awaitingRestore.contains(user) ? [] : owedAccess(given: granted)
    for tip in terms.tips { bounds.least.units[tip] = nil }
    guard outagesSinceLaunch.isEmpty else {
      // A failure may keep news from the app, but takes nothing away.
      let mayLoseAll = outagesSinceLaunch.contains(.verification)
      bounds.least = Granted(
        access: mayLoseAll ? [] : bounds.least.access.intersection(confirmedAccess))
      return bounds.shortfall(in: granted).map(explained)
    }
    if let violation = bounds.shortfall(in: granted).map(explained) ?? unfinished() {
      return violation
    }
    (confirmedAccess, recentAccess) = (granted.access, truth.most.access)
    return nil
  }

  /// Whether no app could fairly refuse: nothing like it is owned, unfinished or asked for.
  func hasReasonToBuy(_ id: String) -> Bool {
    let group = catalog[id]?.groupId
    let retrying = account.subscriptions.filter { $0.state == .billingRetry }
    let held = account.access + retrying.map(\.transaction.unverifiedPayload.productId)
    return account.canMakePayments && account.awaitingApproval.isEmpty
      && account.unfinishedIds.isEmpty
      && !terms.make(id, needlessBeside: held)
      && !held.contains { group != nil && catalog[$0]?.groupId == group }
  }

  /// The products, and the features that they unlock.
  private func allowing(_ most: Granted, asOfLate: Bool = true) -> Granted {
    let ids = asOfLate ? most.access.union(recentAccess) : most.access
    return Granted(access: ids.union(terms.unlocked(by: ids)), units: most.units)
  }

  /// Of a customer's own plan and a shared one in the same group, an app may serve either.
  private func owedAccess(given granted: Granted) -> Set<String> {
    let ids = truth.least.access.subtracting(terms.tips)
    let owed = Dictionary(grouping: ids) { catalog[$0]?.groupId.map { [$0] } ?? ["", $0] }.values
      .filter { !$0.contains { terms.unlocked(by: [$0]).isSubset(of: granted.access) } }
    return terms.unlocked(by: owed.joined())
  }

  private func unverifiedGrant(in granted: Granted) -> Violation? {
    guard let verified else { return nil }
    let more = granted.units.filter { $0.value > verified.units[$0.key, default: 0] }.keys
    return granted.access.subtracting(verified.access).union(more).min().map {
      Violation(.nothingUnverifiedGranted, "\($0) was granted, though its signature is bad")
    }
  }

  private func unfinished() -> Violation? {
    guard !account.unfinishedIds.isEmpty else { return nil }
    let left = account.transactions.first {
      account.unfinishedIds.contains($0.transactionId)
        && (token == nil || $0.appAccountToken == token)
    }
    return left.map { Violation(.nothingUnfinished, "a purchase of \($0.productId) is unfinished") }
  }

  private func explained(_ violation: Violation) -> Violation {
    guard let name = violation.subject, violation.rule != .everyChargeGranted else {
      return violation
    }
    let isOwed = violation.rule == .paidAccessGiven
    let ids = (terms.features[name] ?? [name]).filter { !isOwed || truth.least.access.contains($0) }
    var violation = violation
    violation.situation = account.situation(of: ids, user: token, isOwed: isOwed)
    return violation
  }

  private func refuseUnknownNames(in granted: Granted) throws(FaultSearchError) {
    let unknown = granted.access.filter { catalog[$0] == nil && terms.features[$0] == nil }
    if let name = unknown.min() {
      throw FaultSearchError(
        .unknownProduct,
        "the app grants \(name.debugDescription), which is no product of the catalog; "
          + "list the products that unlock it in the features of its terms")
    }
  }
}

extension DeviceRecords.LocalTransaction {
  /// StoreKit 1 wants even these finished, and delivers them at each launch until they are.
  var violation: Violation {
    let kind = if case .failed = outcome { "failed" } else { "was restored" }
    return Violation(
      .nothingUnfinished, "a transaction of \(payment.productId) is unfinished",
      situation: "it \(kind)")
  }
}

extension AppAction {
  /// What is wrong, if this is an expectation that does not hold.
  func complaint(about granted: Granted?) -> String? {
    guard let granted else { return "the app is in no state to say what it has granted" }
    switch self {
    case .expectAccess(let name, let isExpected) where granted.access.contains(name) != isExpected:
      return "expected \(name) to be \(isExpected ? "unlocked" : "locked")"
    case .expectUnits(let id, let count) where granted.units[id, default: 0] != count:
      return "expected \(count) of \(id), but the app has granted \(granted.units[id, default: 0])"
    default: return nil
    }
  }
}
