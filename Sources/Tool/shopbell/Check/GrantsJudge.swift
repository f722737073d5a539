import Foundation
import ShopbellFaults
import ShopbellSimulator
import ShopbellStore

/// Compares what a backend has granted with the store's truth.
struct GrantsJudge {
  private static let farAhead: TimeInterval = 5 * 365 * 86_400

  let store: StoreSimulator
  let routes: BackendRoutes
  let users: [(name: String, token: UUID)]

  /// What each user must have access to now.
  func owedAccess() throws -> [String: Set<String>] {
    try Dictionary(
      uniqueKeysWithValues: users.map {
        ($0.name, StoreTruth(try store.account(of: $0.name), at: store.now).least.access)
      })
  }

  /// - Parameter kept: While the backend has news yet to hear, it need only keep this access.
  func violation(keeping kept: [String: Set<String>]? = nil) async throws -> Violation? {
    for (name, token) in users {
      let account = try store.account(of: name)
      var truth = StoreTruth(account, at: store.now)
      let granted: Granted
      do {
        granted = try await routes.granted(to: token, at: store.now)
      } catch let failure as Violation {
        return failure
      }
      if let kept {
        truth.least = Granted(access: truth.least.access.intersection(kept[name] ?? []))
        truth.most = granted
      }
      guard var found = truth.excess(in: granted) ?? truth.shortfall(in: granted) else { continue }
      if name == BackendAction.thief, account.transactions.isEmpty {
        return Violation(.purchasesStayOwn, "for \(name), \(found.detail)")
      }
      if name != AppAction.customer { found.detail = "for \(name), \(found.detail)" }
      if found.rule != .everyChargeGranted, let id = found.subject {
        found.situation = account.situation(
          of: [id], user: nil, isOwed: found.rule == .paidAccessGiven)
      }
      return found
    }
    return nil
  }

  /// The time, and the end of the period that the fault is about, if it is about one.
  func dates(behind violation: Violation) throws -> String? {
    let accounts = try users.map { try store.account(of: $0.name) }
    let last = accounts.flatMap(\.transactions).last { $0.productId == violation.subject }
    guard let last, let end = last.expiresDate else { return nil }
    let renewal = accounts.flatMap(\.subscriptions).map(\.renewalInfo.unverifiedPayload)
      .first { $0.originalTransactionId == last.originalTransactionId }
    let grace = renewal?.gracePeriodExpiresDate.map { " Grace was to end at \($0.iso8601Text)." }
    return "The time was \(store.now.iso8601Text), and expiresDate was \(end.iso8601Text)."
      + (grace ?? "")
  }

  /// Whether the fault is what a backend would show that goes by the real time.
  func suggestsOwnClock(_ violation: Violation) async throws -> Bool {
    guard let id = violation.subject else { return false }
    for (name, token) in users {
      let last = try store.account(of: name).transactions.last { $0.productId == id }
      guard let last, let end = last.expiresDate, last.revocationDate == nil, !last.isUpgraded
      else { continue }
      if violation.rule == .paidAccessGiven, store.now < end, end < Date() { return true }
      if violation.rule == .noUnpaidAccess, end <= store.now, Date() < end,
        try await routes.granted(to: token, at: end + Self.farAhead).access.contains(id)
      {
        return true
      }
    }
    return false
  }
}
