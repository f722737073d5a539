import Combine
import StoreKit
import UIKit

@MainActor final class Shop: ObservableObject {
  static let shared: Shop = Shop()

  @Published private(set) var products: [Product] = []
  @Published private(set) var isPro: Bool = false
  @Published private(set) var wallet: Wallet = .load()

  private var foreground: AnyCancellable?

  private init() {
    Task { for await update in Transaction.updates { await handle(update) } }
    Task {
      await refresh()
      products = try await Product.products(for: ["pro.monthly", "pro.lifetime", "ink"])
    }
    foreground = NotificationCenter.default
      .publisher(for: UIApplication.willEnterForegroundNotification)
      .sink { _ in Task { await self.refresh() } }
  }

  func buy(_ id: String) async throws {
    let result = try await products.first { $0.id == id }?.purchase()
    if case .success(let verification) = result { await handle(verification) }
  }

  func restore() async throws {
    try await AppStore.sync()
    await refresh()
  }

  private func handle(_ verification: VerificationResult<Transaction>) async {
    guard case .verified(let transaction) = verification else { return }
    if transaction.productType == .consumable, transaction.revocationDate == nil {
      wallet.credit(bottles: transaction.purchasedQuantity, for: transaction.id)
    }
    await refresh()
    await transaction.finish()
  }

  private func refresh() async {
    var isEntitled = false
    for await case .verified(let transaction) in Transaction.currentEntitlements {
      // The bug: during a grace period this date has passed, and the customer is still entitled.
      if let end = transaction.expirationDate, end < Date() { continue }
      isEntitled = true
    }
    isPro = isEntitled
  }
}
