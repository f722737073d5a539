import Foundation
import ShopbellSimulator
import ShopbellStore

/// What a customer should have been given, as the least and the most that is right.
///
/// The two differ where the developer may choose: whether to take back a refunded consumable,
/// and how long a non-renewing product lasts.
package struct StoreTruth: Sendable {
  private static let hour: TimeInterval = 3600
  private static let day: TimeInterval = 24 * hour

  package var least: Granted = Granted()
  package var most: Granted = Granted()
  /// Whether a pass of known length has been bought, and must have ended.
  private(set) var hasEndedPass: Bool = false

  init() {}

  /// - Parameters:
  ///   - account: The store's records.
  ///   - now: The store's time.
  ///   - user: If given, only purchases with this `appAccountToken` count.
  ///   - forgottenIds: Transactions whose grants were erased, and that no restore brings back.
  ///   - passDays: How long each non-renewing product lasts, where that is known.
  package init(
    _ account: CustomerAccount, at now: Date, user: UUID? = nil, forgottenIds: Set<String> = [],
    passDays: [String: Int] = [:]
  ) {
    let own = account.transactions.filter { user == nil || $0.appAccountToken == user }
    for transaction in own where transaction.type != .autoRenewable {
      add(
        oneTime: transaction, at: now,
        isForgotten: forgottenIds.contains(transaction.transactionId),
        days: passDays[transaction.productId])
    }
    endPasses(among: own, at: now, passDays: passDays)
    for subscription in account.subscriptions
    where subscription.state == .active || subscription.state == .gracePeriod {
      let transaction = subscription.transaction.unverifiedPayload
      // When one user changes another's plan, the subscription names both until it renews.
      let owners = [
        transaction.appAccountToken, subscription.renewalInfo.unverifiedPayload.appAccountToken,
      ]
      if user == nil || owners.contains(user) { most.access.insert(transaction.productId) }
      if user == nil || owners == [user, user] { least.access.insert(transaction.productId) }
    }
  }

  private mutating func add(
    oneTime transaction: TransactionInfo, at now: Date, isForgotten: Bool, days: Int?
  ) {
    let (id, isRefunded) = (transaction.productId, transaction.revocationDate != nil)
    if transaction.type == .consumable {
      most.units[id, default: 0] += transaction.quantity
      if !isRefunded && !isForgotten { least.units[id, default: 0] += transaction.quantity }
    } else if !isRefunded {
      most.access.insert(id)
      let owed = max(Self.hour, Double((days ?? 0) - 1) * Self.day)
      let isFresh = !isForgotten && now.timeIntervalSince(transaction.purchaseDate) < owed
      if transaction.type == .nonConsumable || isFresh { least.access.insert(id) }
    }
  }

  /// An app may add a pass to the end of the last. A day's leeway covers rounding to midnight.
  private mutating func endPasses(
    among transactions: [TransactionInfo], at now: Date, passDays: [String: Int]
  ) {
    var end: Date?
    for pass in transactions {
      guard let days = passDays[pass.productId] else { continue }
      let start = max(end ?? pass.purchaseDate, pass.purchaseDate)
      end = start + Double(days * pass.quantity) * Self.day
    }
    guard let end, now > end + Self.day else { return }
    most.access.subtract(passDays.keys)
    hasEndedPass = true
  }

  /// The first thing that was granted and should not have been.
  package func excess(in granted: Granted) -> Violation? {
    if let id = granted.units.filter({ $0.value > most.units[$0.key, default: 0] }).keys.min() {
      return Violation(
        .grantedAtMostOnce,
        "\(granted.units[id, default: 0]) of \(id) granted, but \(most.units[id, default: 0]) paid for"
      )
    }
    return granted.access.subtracting(most.access).min().map {
      Violation(
        .noUnpaidAccess, "\($0) is unlocked, but the store gives this user no access to it",
        subject: $0)
    }
  }

  /// The first thing that should have been granted and was not.
  package func shortfall(in granted: Granted) -> Violation? {
    if let id = least.units.filter({ $0.value > granted.units[$0.key, default: 0] }).keys.min() {
      return Violation(
        .everyChargeGranted,
        "\(least.units[id, default: 0]) of \(id) paid for, but \(granted.units[id, default: 0]) granted",
        subject: id
      )
    }
    return least.access.subtracting(granted.access).min().map {
      Violation(
        .paidAccessGiven, "\($0) is locked, but the store gives this user access to it",
        subject: $0)
    }
  }
}
