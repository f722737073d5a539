// Exercise 10: Finding the bug
//
// This is ordinary StoreKit 2 code, and it works when you try it by hand. It
// has three bugs that cost money. Let `shopbell check-app` find them, and
// mend them. One shows only once another is mended.
//
// You may need `transaction.id`, a number that is the same in each delivery,
// and `stringArray(forKey:)`, which reads a list from `UserDefaults`.
//
// The check needs Linux. Its first run builds the tool and the stand-ins for
// Apple's frameworks, which takes minutes. Later runs take seconds.
//
// Check your work with: swift run lessons check 10

import Foundation
import StoreKit

@MainActor final class Shop {
  static let shared: Shop = Shop()

  private(set) var isPro: Bool = false
  var coins: Int { UserDefaults.standard.integer(forKey: "coins") }

  private init() {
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
    if transaction.productID == "coins" {
      UserDefaults.standard.set(coins + 100, forKey: "coins")
    }
    await refresh()
    await transaction.finish()
  }

  private func refresh() async {
    for await case .verified(let owned) in Transaction.currentEntitlements {
      if owned.productID == "pro" { isPro = true }
    }
  }
}
