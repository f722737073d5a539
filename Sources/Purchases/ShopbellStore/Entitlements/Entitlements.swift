import Foundation
import ShopbellEvents
import Synchronization

/// The transaction observer that apps would otherwise write wrongly.
///
/// ```swift
/// let entitlements = Entitlements(queue: queue, verifier: verifier, grants: wallet)
/// let token = entitlements.liveAccess(to: "pro").observe { print($0) }
/// ```
///
/// It verifies each transaction, has the app save a ``Grant``, and only then finishes it. So a
/// consumable is granted exactly once across crashes and duplicates, and a refund is honoured
/// although it arrives under an id that was seen before.
///
/// Make one at launch and keep it. It posts ``EntitlementsChanged`` and ``StoreWorkFailed`` on
/// the queue's center, with itself as sender.
public final class Entitlements: Sendable {
  private struct State {
    var report = AccessReport()
    /// Made on demand, so that it appears only in the traces of apps that use it.
    var liveReport: LiveValue<AccessReport>?
    var alarm: CancelToken?
    var waitingJobs = 0
    var reportedUndated: Set<String> = []
  }

  private let queue: PaymentQueue
  private let writer: GrantWriter
  private let clock: any StoreClock
  private let nonRenewingDurations: [String: BillingPeriod]
  private let state = Mutex(State())

  /// Starts observing a queue.
  ///
  /// - Parameters:
  ///   - queue: The queue to observe.
  ///   - verifier: Judges every transaction, saved ones included.
  ///   - grants: The app's storage.
  ///   - clock: Tells the time, and wakes the entitlements when access is due to end.
  ///   - appAccountToken: If given, only transactions that carry it count. Others stay unfinished
  ///     for their own user. If the store answers this user's purchase or restore with another's
  ///     transaction, a ``StoreWorkFailed`` with the code `notEntitled` says so.
  ///   - adoptsTokenless: Whether transactions with no token count as this user's too. Offer
  ///     codes, family copies and purchases made outside the app have none. A consumable among them
  ///     goes to the user who receives it, and the rest count for every user who adopts them. If
  ///     this is false they stay unfinished, and each delivery posts a ``StoreWorkFailed``.
  ///   - nonRenewingDurations: How long each non-renewing product lasts, which the store does not
  ///     know. One that is bought while another runs begins when that one ends. Access to one that
  ///     is bought but not listed is ``Access/unknown``, and a ``StoreWorkFailed`` says so once.
  public init(
    queue: PaymentQueue, verifier: any PayloadVerifier, grants: any GrantStore,
    clock: any StoreClock = SystemClock(), appAccountToken: UUID? = nil,
    adoptsTokenless: Bool = false,
    nonRenewingDurations: [String: BillingPeriod] = [:]
  ) {
    self.queue = queue
    self.clock = clock
    self.nonRenewingDurations = nonRenewingDurations
    writer = GrantWriter(
      verifier: verifier, storage: grants, appAccountToken: appAccountToken,
      adoptsTokenless: adoptsTokenless)
    // Saved grants answer first, because the store may be slow or out of reach.
    queue.jobs.add { [self] in
      await writer.loadIfNeeded()
      await publish()
    }
    queue.addObserver(self)
    takeSnapshot()
  }

  /// Whether the customer may use a product. A consumable gives ``units(of:)`` instead.
  ///
  /// Offline, saved grants still give ``Access/yes``, though not for a grace period.
  public func access(to productId: String) -> Access {
    state.withLock { $0.report.access(to: productId) }
  }

  /// The products that the customer may use now.
  public var productIds: Set<String> { state.withLock { $0.report.productIds } }

  /// ``access(to:)`` as a live value. Its observers hear of each ``EntitlementsChanged``, whichever
  /// product that is about, so add `removeDuplicates()` to hear only of this one's.
  public func liveAccess(to productId: String) -> DerivedValue<Access> {
    liveReport.map { $0.access(to: productId) }
  }

  /// ``productIds`` as a live value.
  public var liveProductIds: DerivedValue<Set<String>> { liveReport.map(\.productIds) }

  /// When access to a product ends unless it renews, grace included.
  /// It is nil without access, and for access that never ends.
  public func expiry(of productId: String) -> Date? {
    state.withLock { $0.report.ends[productId] }.flatMap { $0 == .distantFuture ? nil : $0 }
  }

  /// How many of a consumable have been granted in all, less those refunded.
  /// The app keeps count of what was spent.
  public func units(of productId: String) -> Int {
    state.withLock { $0.report.units[productId] ?? 0 }
  }

  /// Reads the grants and asks the store again, retries whatever failed, and returns once the
  /// answers are current. Call it when the app returns to the foreground.
  public func refresh() async {
    work { await $0.reload() }
    queue.reconnect()
    takeSnapshot()
    await queue.jobs.waitUntilIdle(includingConcurrent: false)
  }

  private var liveReport: LiveValue<AccessReport> {
    state.withLock { state in
      let live = state.liveReport ?? LiveValue(state.report, center: queue.center, named: "Access")
      state.liveReport = live
      return live
    }
  }

  private func takeSnapshot() {
    work { [backend = queue.backend] in await $0.takeSnapshot(from: backend) }
  }

  /// The one path of all news: learn it, save the grants, and only then finish.
  private func work(_ learn: @escaping @Sendable (GrantWriter) async -> Void) {
    state.withLock { $0.waitingJobs += 1 }
    queue.jobs.add { [self] in
      await writer.loadIfNeeded()
      await learn(writer)
      let granted = await writer.saveGrants()
      // One update can be several jobs. Answering between them would make access flicker.
      let isLast = state.withLock { state in
        state.waitingJobs -= 1
        return state.waitingJobs == 0
      }
      if isLast { await publish() }
      for transaction in granted {
        queue.traceFinish(of: transaction.payment.productId)
        await queue.finishNow(transaction)
      }
    }
  }

  private func publish() async {
    let (holdings, failures) = await writer.takeResults()
    for failure in failures { queue.center.post(failure, from: self) }

    let new = AccessReport(holdings, at: clock.now, nonRenewingDurations: nonRenewingDurations)
    let alarm = new.nextExpiry.map { clock.wake(at: $0) { [weak self] in self?.takeSnapshot() } }
    let (old, oldAlarm) = state.withLock {
      (exchange(&$0.report, with: new), exchange(&$0.alarm, with: alarm))
    }
    oldAlarm?.cancel()
    reportOnce(undated: new.undated)
    guard !new.hasSameAnswers(as: old) else { return }
    state.withLock { $0.liveReport }?.value = new
    let change = EntitlementsChanged(
      productIds: new.productIds, gained: new.productIds.subtracting(old.productIds),
      lost: old.productIds.subtracting(new.productIds))
    queue.center.post(change, from: self)
  }

  private func reportOnce(undated ids: Set<String>) {
    for id in ids.sorted() where state.withLock({ $0.reportedUndated.insert(id).inserted }) {
      let error = PaymentError(
        .unsupported, "the store keeps no end for \(id); give its length in nonRenewingDurations")
      queue.center.post(StoreWorkFailed(work: "tell when \(id) ends", error: error), from: self)
    }
  }
}

extension Entitlements: TransactionObserver {
  /// Grants and finishes what was purchased or restored, and finishes what failed.
  public func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]) {
    for failed in transactions where failed.state == .failed { queue.finish(failed) }
    let paid = transactions.filter { $0.signed != nil }
    if !paid.isEmpty { work { await $0.accept(paid) } }
  }

  /// Takes back what the transactions gave.
  public func paymentQueue(
    _ queue: PaymentQueue, didRevoke transactions: [Signed<TransactionInfo>]
  ) {
    work { await $0.learn(transactions, renewalInfos: []) }
  }

  /// Follows plan changes, extensions and grace.
  public func paymentQueue(_ queue: PaymentQueue, didAmend amendment: PurchasesAmended) {
    work { await $0.learn(amendment.transactions, renewalInfos: amendment.renewalInfos) }
    // The plan that replaces an upgraded one may be still on its way.
    let hasUpgrade = amendment.transactions.contains(where: \.unverifiedPayload.isUpgraded)
    if amendment.needsSnapshot || hasUpgrade { takeSnapshot() }
  }
}
