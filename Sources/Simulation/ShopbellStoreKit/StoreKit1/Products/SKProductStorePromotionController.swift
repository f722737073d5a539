import Foundation

/// Whether the App Store promotes a product on this device.
@nonexhaustive(warn) public enum SKProductStorePromotionVisibility: Int, Sendable {
  /// The app has made no choice.
  case `default`
  /// It is shown.
  case show
  /// It is hidden.
  case hide
}

/// Chooses which promoted products the App Store shows on the caller's device, and in what order.
///
/// ``Product/PromotionInfo`` shows the same choices. Handlers are called on the main actor.
open class SKProductStorePromotionController: NSObject, @unchecked Sendable {
  private static let shared = SKProductStorePromotionController()

  /// Makes a controller. All of them act on the caller's device.
  public override init() {}

  /// The controller.
  open class func `default`() -> SKProductStorePromotionController { shared }

  /// Whether a product is promoted.
  open func promotionVisibility(for product: SKProduct) async throws
    -> SKProductStorePromotionVisibility
  {
    let visibility = try client().promotions.withLock { $0.visibility[product.productIdentifier] }
    return visibility.flatMap { SKProductStorePromotionVisibility(rawValue: $0.rawValue) }
      ?? .default
  }

  /// Shows or hides a promoted product.
  open func update(promotionVisibility: SKProductStorePromotionVisibility, for product: SKProduct)
    async throws
  {
    let visibility = Product.PromotionInfo.Visibility(rawValue: promotionVisibility.rawValue)
    try client().promotions.withLock { $0.visibility[product.productIdentifier] = visibility }
  }

  /// The order that the app chose, which is empty if it chose none.
  open func promotionOrder() async throws -> [SKProduct] {
    let ids = try client().promotions.withLock { $0.order }
    return try client().products(for: ids).map { SKProduct(listing: $0.listing) }
  }

  /// Chooses the order of the promoted products.
  open func update(promotionOrder: [SKProduct]) async throws {
    let ids = promotionOrder.map(\.productIdentifier)
    try client().promotions.withLock { $0.order = ids }
  }

  /// Tells a handler whether a product is promoted.
  open func fetchStorePromotionVisibility(
    for product: SKProduct,
    completionHandler: ((SKProductStorePromotionVisibility, (any Error)?) -> Void)? = nil
  ) {
    answer(completionHandler, orElse: .default) { try await self.promotionVisibility(for: product) }
  }

  /// Shows or hides a promoted product, and then tells a handler.
  open func update(
    storePromotionVisibility: SKProductStorePromotionVisibility, for product: SKProduct,
    completionHandler: (((any Error)?) -> Void)? = nil
  ) {
    answer(completionHandler) {
      try await self.update(promotionVisibility: storePromotionVisibility, for: product)
    }
  }

  /// Tells a handler the order that the app chose.
  open func fetchStorePromotionOrder(
    completionHandler: (([SKProduct], (any Error)?) -> Void)? = nil
  ) {
    answer(completionHandler, orElse: []) { try await self.promotionOrder() }
  }

  /// Chooses the order of the promoted products, and then tells a handler.
  open func update(
    storePromotionOrder: [SKProduct], completionHandler: (((any Error)?) -> Void)? = nil
  ) {
    answer(completionHandler) {
      try await self.update(promotionOrder: storePromotionOrder)
    }
  }

  private func client() throws -> StoreKitClient {
    try StoreKitScope.client(for: "SKProductStorePromotionController")
  }

  private func answer(
    _ handler: (((any Error)?) -> Void)?, _ call: @escaping @Sendable () async throws -> Void
  ) {
    answer({ handler?($1) }, orElse: (), call)
  }

  private func answer<Value: Sendable>(
    _ handler: ((Value, (any Error)?) -> Void)?, orElse fallback: Value,
    _ call: @escaping @Sendable () async throws -> Value
  ) {
    // Apple's handlers need not be sendable, although they too are called later.
    nonisolated(unsafe) let handler = handler
    let job: @MainActor @Sendable () async -> Void = {
      do { handler?(try await call(), nil) } catch { handler?(fallback, error) }
    }
    if let launch = try? StoreKit1Launch.ofCaller("SKProductStorePromotionController") {
      launch.run(job)
    } else {
      Task { await job() }
    }
  }
}
