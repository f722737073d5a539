import Observation
import StoreKit

/// An `@Observable` model that goes by subscription status, with trials and promoted purchases.
@MainActor @Observable final class GazetteModel {
  typealias Status = Product.SubscriptionInfo.Status

  nonisolated static let groups: [String: [String]] = [
    "1001": ["basic.monthly", "pro.monthly"], "1002": ["news.monthly", "news.weekly"],
  ]

  private(set) var products: [Product] = []
  private(set) var activePlans: Set<String> = []
  @ObservationIgnored private var refreshTask: Task<Void, Never>?

  init() {
    Task { for await update in Transaction.updates { await complete(update) } }
    Task { for await _ in Status.updates { await refresh() } }
    Task {
      for await intent in PurchaseIntent.intents {
        if Bug.isOn(.promotionLostAtColdStart), products.isEmpty { continue }
        try? await purchase(intent.product)
      }
    }
    Task {
      await refresh()
      try await loadProducts()
    }
  }

  func subscribe(to id: String) async throws {
    if let product = try await product(id) { try await purchase(product) }
  }

  func restore() async throws {
    try await AppStore.sync()
    await refresh()
  }

  func offersTrial(of id: String) async throws -> Bool {
    guard let plan = try await product(id)?.subscription, plan.introductoryOffer != nil else {
      return false
    }
    if Bug.isOn(.trialJudgedByProduct) { return await Transaction.latest(for: id) == nil }
    // A change of plan gets no trial, whatever the customer has had before.
    guard activePlans.isDisjoint(with: Self.groups[plan.subscriptionGroupID] ?? []) else {
      return false
    }
    return await plan.isEligibleForIntroOffer
  }

  func refresh() async {
    let task = Task { [refreshTask] in
      await refreshTask?.value
      do {
        activePlans = try await plansByStatus()
      } catch {
        activePlans = Bug.isOn(.lockedWhenOffline) ? [] : await plansOnDevice()
      }
    }
    refreshTask = task
    await task.value
  }

  private func loadProducts() async throws {
    products = try await Product.products(for: Self.groups.values.flatMap { $0 }.sorted())
  }

  private func product(_ id: String) async throws -> Product? {
    if products.isEmpty { try await loadProducts() }
    return products.first { $0.id == id }
  }

  private func purchase(_ product: Product) async throws {
    if case .success(let result) = try await product.purchase() { await complete(result) }
  }

  private func complete(_ result: VerificationResult<Transaction>) async {
    guard case .verified(let transaction) = result else { return }
    await refresh()
    await transaction.finish()
  }

  private func plansByStatus() async throws -> Set<String> {
    var plans: Set<String> = []
    for (group, ids) in Self.groups.sorted(by: { $0.key < $1.key }) {
      var statuses = try await Product.SubscriptionInfo.status(for: group)
      if Bug.isOn(.firstStatusOnly) { statuses = Array(statuses.prefix(1)) }
      for status in statuses where givesService(status) {
        guard case .verified(let transaction) = status.transaction else { continue }
        plans.formUnion(Bug.isOn(.groupStatusUnlocksEveryPlan) ? ids : [transaction.productID])
      }
    }
    return plans
  }

  private func givesService(_ status: Status) -> Bool {
    if Bug.isOn(.cancellingLocksAtOnce), !status.renewalInfo.unsafePayloadValue.willAutoRenew {
      return false
    }
    if Bug.isOn(.billingRetryUnlocks), status.state == .inBillingRetryPeriod { return true }
    return status.state == .subscribed || status.state == .inGracePeriod
  }

  private func plansOnDevice() async -> Set<String> {
    var plans: Set<String> = []
    for await case .verified(let transaction) in Transaction.currentEntitlements {
      plans.insert(transaction.productID)
    }
    return plans
  }
}
