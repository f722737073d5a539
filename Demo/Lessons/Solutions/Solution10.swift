// Solution 10: Finding the bug
//
// Listen from the first moment, save each id in the same write as its coins,
// and work out access afresh each time.

import Foundation
import StoreKit

@MainActor final class Shop {
  static let shared: Shop = Shop()

  private(set) var isPro: Bool = false
  var coins: Int { 100 * paidIds.count }

  // The ids are the balance. With two keys, a crash could fall between them.
  private var paidIds: [String] {
    UserDefaults.standard.stringArray(forKey: "paidIds") ?? []
  }

  private init() {
    Task { for await update in Transaction.updates { await handle(update) } }
    Task { await refresh() }
  }

  func buy(_ id: String) async throws {
    let result = try await Product.products(for: [id]).first?.purchase()
    if case .success(let verification) = result { await handle(verification) }
  }

  func restore() async throws {
    try await AppStore.sync()
    await refresh()
  }

  private func handle(_ verification: VerificationResult<Transaction>) async {
    guard case .verified(let transaction) = verification else { return }
    let id = String(transaction.id)
    if transaction.productID == "coins", !paidIds.contains(id) {
      UserDefaults.standard.set(paidIds + [id], forKey: "paidIds")
    }
    await refresh()
    await transaction.finish()
  }

  private func refresh() async {
    var ownsPro = false
    for await case .verified(let owned) in Transaction.currentEntitlements {
      if owned.productID == "pro" { ownsPro = true }
    }
    isPro = ownsPro
  }
}
