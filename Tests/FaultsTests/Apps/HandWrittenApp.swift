import Foundation
import ShopbellFaults
import ShopbellStore
import Synchronization

/// The ways in which real apps get purchases wrong.
enum Bug: CaseIterable {
  case neverFinishesRenewals, neverFinishesConsumables
  case grantsEveryDelivery, remembersGrantInSecondWrite
  case waitsForeverAfterAskToBuy, ignoresApprovals
  case finishesBeforeGranting, finishesDespiteFailedSave
  case clearsBeforeRestoring, restoresExpiredPlans
  case ignoresGrace, givesAccessDuringRetry
  case keepsUpgradedPlan
  case dropsSeenIds
  case grantsToWhoeverIsSignedIn
}

/// A payment-queue app with an observer of its own, which is correct but for the one bug it is given.
final class HandWrittenApp: SignInDriver, TransactionObserver {
  private struct Wallet {
    var coins = 0
    var grantedIds: Set<String> = []
  }

  private struct Memory {
    var user: UUID
    var awaitedIds: Set<String> = []
    var seen: [String: TransactionInfo] = [:]
    var restored: Set<String> = []
    var isCleared = false
  }

  private let bug: Bug?
  private let launch: AppLaunch
  private let queue: PaymentQueue
  private let memory: Mutex<Memory>

  init(_ launch: AppLaunch, bug: Bug?) {
    self.bug = bug
    self.launch = launch
    memory = Mutex(Memory(user: launch.user))
    queue = PaymentQueue(backend: launch.backend)
    queue.addObserver(self)
  }

  private var user: UUID { memory.withLock { $0.user } }

  func signIn(_ user: UUID) { memory.withLock { $0 = Memory(user: user) } }
  func settle() async { await queue.settle() }

  func buy(_ productId: String) async throws {
    let isWaiting = queue.transactions.contains { $0.state == .deferred }
    if bug == .waitsForeverAfterAskToBuy && isWaiting { return }
    try await queue.purchase(Payment(productId: productId, appAccountToken: user))
  }

  func restore() async throws {
    memory.withLock { $0.isCleared = bug == .clearsBeforeRestoring }
    try await queue.restore()
    let history = try await launch.backend.snapshot().transactions.map(\.unverifiedPayload)
    let plans = history.filter { $0.type == .autoRenewable && $0.appAccountToken == user }
    let expired = plans.filter { $0.expiresDate! < launch.clock.now }.map(\.productId)
    memory.withLock {
      $0.isCleared = false
      if bug == .restoresExpiredPlans { $0.restored = Set(expired) }
    }
  }

  func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]) {
    for entry in transactions {
      if entry.state == .deferred {
        memory.withLock { _ = $0.awaitedIds.insert(entry.payment.productId) }
      }
      guard let info = entry.signed.flatMap({ try? launch.verifier.verify($0) })?.payload,
        info.appAccountToken == user || bug == .grantsToWhoeverIsSignedIn
      else { continue }
      let wasAwaited = memory.withLock {
        if $0.seen[info.transactionId] == nil { $0.seen[info.transactionId] = info }
        return $0.awaitedIds.contains(info.productId)
      }
      if bug == .ignoresApprovals && wasAwaited { continue }
      if bug == .finishesBeforeGranting {
        Task { [launch] in
          try await launch.backend.finish(transactionId: info.transactionId)
          try grant(info)
          queue.finish(entry)
        }
        continue
      }
      guard (try? grant(info)) != nil || bug == .finishesDespiteFailedSave else { continue }
      if bug == .neverFinishesRenewals && info.transactionReason == .renewal { continue }
      if bug == .neverFinishesConsumables && info.type == .consumable { continue }
      queue.finish(entry)
    }
  }

  private func grant(_ info: TransactionInfo) throws {
    var wallet = launch.disk.read("\(user)") ?? Wallet()
    let isNew = !wallet.grantedIds.contains(info.transactionId) || bug == .grantsEveryDelivery
    guard info.type == .consumable, isNew else { return }
    wallet.coins += info.quantity
    if bug == .remembersGrantInSecondWrite { try launch.disk.write(wallet, to: "\(user)") }
    wallet.grantedIds.insert(info.transactionId)
    try launch.disk.write(wallet, to: "\(user)")
  }

  func granted() async throws -> Granted {
    let (snapshot, memory) = (try await launch.backend.snapshot(), memory.withLock { $0 })
    let held = snapshot.transactions.map(\.unverifiedPayload)
      .map {
        bug == .dropsSeenIds && $0.type == .nonConsumable ? memory.seen[$0.transactionId] ?? $0 : $0
      }
      .filter { $0.appAccountToken == memory.user && givesAccess($0, in: snapshot) }
    return Granted(
      access: memory.isCleared ? [] : memory.restored.union(held.map(\.productId)),
      units: ["coins": launch.disk.read("\(user)", as: Wallet.self)?.coins ?? 0])
  }

  private func givesAccess(_ info: TransactionInfo, in snapshot: PurchaseSnapshot) -> Bool {
    guard info.type != .consumable, info.revocationDate == nil else { return false }
    guard let end = info.expiresDate else { return true }
    if info.isUpgraded { return bug == .keepsUpgradedPlan && end > launch.clock.now }
    let family = snapshot.transactions.map(\.unverifiedPayload)
      .filter { $0.originalTransactionId == info.originalTransactionId }
    guard family.last == info else { return false }
    let renewal = snapshot.renewalInfos.map(\.unverifiedPayload)
      .first { $0.originalTransactionId == info.originalTransactionId }
    if bug == .givesAccessDuringRetry && renewal?.isInBillingRetryPeriod == true { return true }
    let graceEnd = bug == .ignoresGrace ? nil : renewal?.gracePeriodExpiresDate
    return max(end, graceEnd ?? end) > launch.clock.now
  }
}
