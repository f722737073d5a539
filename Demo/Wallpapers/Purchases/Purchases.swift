import ShopbellEvents
import ShopbellStore
import Synchronization

/// A credit was spent on a wallpaper.
package struct CreditSpent: Event {
  package let wallpaperId: String
}

/// All of the app's purchase code. ``Entitlements`` verifies, grants and finishes; this adds what
/// only the app knows, which is what each product unlocks.
package final class Purchases: Sendable {
  package enum Outcome: Sendable {
    case purchased(Verified<TransactionInfo>)
    case awaitingApproval
  }

  package let queue: PaymentQueue
  private let entitlements: Entitlements
  private let backend: any StoreBackend
  private let verifier: any PayloadVerifier
  private let storage: any PurchaseStorage
  private let grants: WatchedGrantStore
  private let savedUnlocks: Mutex<[Unlock]> = Mutex([])

  /// Make one at launch, and call ``refresh()`` before trusting its answers.
  package init(
    backend: any StoreBackend, verifier: any PayloadVerifier, clock: any StoreClock,
    storage: any PurchaseStorage, center: EventCenter = EventCenter()
  ) {
    self.backend = backend
    self.verifier = verifier
    self.storage = storage
    grants = WatchedGrantStore(storage)
    queue = PaymentQueue(backend: backend, center: center)
    entitlements = Entitlements(queue: queue, verifier: verifier, grants: grants, clock: clock)
  }

  /// Catches up with the store and the storage.
  package func refresh() async throws {
    await entitlements.refresh()
    let saved = try await storage.loadUnlocks()
    savedUnlocks.withLock { $0 = saved }
  }

  /// Throws if the last ``refresh()`` could not save all that the store has delivered.
  package func checkGrantsAreSaved() async throws(GrantNotSaved) {
    if let failure = await grants.failure { throw failure }
  }

  /// The best product that unlocks everything now.
  package var membership: Merchandise? {
    Merchandise.memberships.first { entitlements.access(to: $0.productId) == .yes }
  }

  /// The credits that are left to spend.
  package var credits: Int { max(creditsPaidFor - savedUnlocks.withLock(\.count), 0) }

  /// Only as many unlocks count as verified transactions paid for, whatever the storage says.
  package var unlocks: [Unlock] {
    let paidFor = creditsPaidFor
    return savedUnlocks.withLock { Array($0.prefix(paidFor)) }
  }

  /// The unlocks that nothing pays for, as after a refund. New credits would go to these first.
  package var unpaidUnlocks: Set<Unlock> { Set(savedUnlocks.withLock { $0 }).subtracting(unlocks) }

  private var creditsPaidFor: Int {
    entitlements.units(of: Merchandise.credits.productId) * Merchandise.creditsPerPack
  }

  package func listings() async throws(PaymentError) -> [Listing] {
    try await queue.products(for: Merchandise.allCases.map(\.productId)).products
      .compactMap(Listing.init)
  }

  /// Returns once the purchase is paid for, or is waiting for someone's approval.
  package func buy(_ item: Merchandise) async throws -> Outcome {
    let transaction = try await queue.purchase(Payment(productId: item.productId))
    return try transaction.signed.map { .purchased(try verifier.verify($0)) } ?? .awaitingApproval
  }

  /// Returns whether the wallpaper is now unlocked. Asking twice spends one credit.
  package func spendCredit(on unlock: Unlock) async throws -> Bool {
    let paidFor = creditsPaidFor
    let saved = try await storage.updateUnlocks { unlocks in
      if unlocks.count < paidFor, !unlocks.contains(unlock) { unlocks.append(unlock) }
    }
    savedUnlocks.withLock { $0 = saved }
    guard unlocks.contains(unlock) else { return false }
    queue.center.post(CreditSpent(wallpaperId: unlock.id), from: self)
    return true
  }

  /// Takes wallpapers off the list that credits were spent on.
  package func forget(_ unlocks: Set<Unlock>) async throws {
    guard !unlocks.isEmpty else { return }
    let saved = try await storage.updateUnlocks { $0.removeAll(where: unlocks.contains) }
    savedUnlocks.withLock { $0 = saved }
  }

  /// Returns what came back. Credits never do: the store does not keep consumables.
  package func restore() async throws -> [Merchandise] {
    try await queue.restore().compactMap(\.signed).compactMap {
      Merchandise(productId: try verifier.verify($0).productId)
    }
  }

  /// The subscription as the store describes it, if there has ever been one.
  package func subscription() async throws -> PlanStatus? {
    let snapshot = try await backend.snapshot()
    let latest = snapshot.transactions.filter { $0.unverifiedPayload.type == .autoRenewable }
      .max { $0.unverifiedPayload.purchaseOrder < $1.unverifiedPayload.purchaseOrder }
    let id = latest?.unverifiedPayload.originalTransactionId
    guard let latest,
      let renewal = snapshot.renewalInfos.first(where: {
        $0.unverifiedPayload.originalTransactionId == id
      })
    else { return nil }
    return PlanStatus(
      try verifier.verify(latest).payload, try verifier.verify(renewal).payload,
      hasAccess: entitlements.access(to: latest.unverifiedPayload.productId) == .yes)
  }
}

extension TransactionInfo {
  /// Ids rise, which settles the order of purchases made in the same instant.
  fileprivate var purchaseOrder: (Double, Int, String) {
    (purchaseDate.timeIntervalSince1970, transactionId.count, transactionId)
  }
}
