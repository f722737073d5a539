import ShopbellStoreKit
import StandInSwiftUI

/// Buys a product, as `@Environment(\.purchase)` does.
public struct PurchaseAction: Sendable {
  @MainActor public func callAsFunction(
    _ product: Product, options: Set<Product.PurchaseOption> = []
  ) async throws -> Product.PurchaseResult {
    try await product.purchase(options: options)
  }
}

/// Asks for a review, as `@Environment(\.requestReview)` does.
public struct RequestReviewAction: Sendable {
  @MainActor public func callAsFunction() { AppStore.requestReview(in: UIApplication.shared) }
}

/// Shows one of the store's messages, as `@Environment(\.displayStoreKitMessage)` does.
public struct DisplayMessageAction: Sendable {
  @MainActor public func callAsFunction(_ message: Message) throws {
    try message.display(in: UIApplication.shared)
  }
}

extension EnvironmentValues {
  public var requestReview: RequestReviewAction { RequestReviewAction() }
  public var displayStoreKitMessage: DisplayMessageAction { DisplayMessageAction() }
  public var purchase: PurchaseAction { PurchaseAction() }
}
