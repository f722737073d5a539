import ShopbellFaults
import ShopbellStoreKit

/// An app on StoreKit 2 that knows only whether its customer is "pro", and reads the real date.
struct ProApp: AppDriver {
  struct NotSold: Error {}

  static let productIds = ["pro.monthly", "pro.yearly", "unlock"]
  /// The products that the app remembers to look for.
  let honored: [String]

  init(honoring honored: [String] = productIds) {
    self.honored = honored
    Task.detached {
      for await result in Transaction.updates { await result.unsafePayloadValue.finish() }
    }
  }

  func buy(_ productId: String) async throws {
    guard Self.productIds.contains(productId) else { throw NotSold() }
    guard await !isPro() else { return }
    if case .success(let result) = try await Product.products(for: [productId])[0].purchase() {
      await result.unsafePayloadValue.finish()
    }
  }

  func restore() async throws { try await AppStore.sync() }

  func granted() async -> Granted { Granted(access: await isPro() ? ["pro"] : []) }

  private func isPro() async -> Bool {
    // As the app would run in fifty years.
    let today = Date() + 50 * 365 * 86_400
    return await Transaction.currentEntitlements.map(\.unsafePayloadValue).contains {
      honored.contains($0.productID) && $0.expirationDate ?? .distantFuture > today
    }
  }
}
