import Combine
import StoreKit
import UIKit

/// An `ObservableObject` that asks `currentEntitlements`, and caches the answer in `UserDefaults`.
@MainActor final class NotesStore: ObservableObject {
  static let shared: NotesStore = NotesStore()
  nonisolated static let productIds: [String] = ["pro.monthly", "pro.yearly", "unlock"]

  @Published private(set) var products: [Product] = []
  @Published private(set) var isPurchasing: Bool = false
  @Published private(set) var isPro: Bool = UserDefaults.standard.bool(forKey: "isPro") {
    didSet { UserDefaults.standard.set(isPro, forKey: "isPro") }
  }

  private var foreground: AnyCancellable?
  private var refreshCount = 0
  private var refreshedAt = Date.distantPast

  private init() {
    Task { products = try await Product.products(for: Self.productIds) }
    if !Bug.isOn(.startsWithThePaywall) { start() }
  }

  private func start() {
    guard foreground == nil else { return }
    foreground = NotificationCenter.default
      .publisher(for: UIApplication.willEnterForegroundNotification)
      .sink { _ in Task { await self.refresh() } }
    Task { await refresh() }
    Task {
      for await case .verified(let transaction) in Transaction.updates {
        await refresh()
        if !Bug.isOn(.updatesNotFinished) { await transaction.finish() }
      }
    }
  }

  func buy(_ id: String) async throws {
    start()
    guard !isPurchasing else { return }
    isPurchasing = true
    do {
      try await purchase(id)
      isPurchasing = false
    } catch {
      if !Bug.isOn(.busyAfterAnError) { isPurchasing = false }
      throw error
    }
  }

  func restore() async throws {
    start()
    try await AppStore.sync()
    await refresh()
  }

  private func purchase(_ id: String) async throws {
    if products.isEmpty, !Bug.isOn(.productsLoadedOnce) {
      products = try await Product.products(for: Self.productIds)
    }
    let result = try await products.first { $0.id == id }?.purchase()
    guard case .success(.verified(let transaction)) = result else { return }
    await refresh()
    await transaction.finish()
  }

  private func refresh() async {
    if Bug.isOn(.cacheHidesAPurchase), Date().timeIntervalSince(refreshedAt) < 300 { return }
    refreshCount += 1
    let thisRefresh = refreshCount

    var isEntitled = false
    let transactions =
      Bug.isOn(.historyTakenAsEntitlements) ? Transaction.all : Transaction.currentEntitlements
    for await case .verified(let transaction) in transactions {
      if Bug.isOn(.expiryCheckedInGrace), let end = transaction.expirationDate, end < Date() {
        continue
      }
      if Self.productIds.contains(transaction.productID) { isEntitled = true }
    }

    // A refresh that began later has read a later state.
    guard thisRefresh == refreshCount || Bug.isOn(.olderRefreshWins) else { return }
    refreshedAt = Date()
    if isEntitled || !Bug.isOn(.neverLocksAgain) { isPro = isEntitled }
  }
}
