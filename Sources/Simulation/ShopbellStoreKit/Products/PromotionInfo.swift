import Synchronization

extension Product {
  /// How the App Store promotes one product on this device.
  public struct PromotionInfo: Equatable {
    /// Whether a promoted product is shown.
    @nonexhaustive public enum Visibility: Int, Hashable, Sendable {
      /// As App Store Connect says.
      case appStoreConnectDefault
      /// It is shown.
      case visible
      /// It is not shown.
      case hidden
    }

    /// The product.
    public let productID: Product.ID
    /// Whether it is shown. A change takes effect at ``update()``.
    public var visibility: Visibility

    /// The products in the order that the app has set. It is empty if the app has set none.
    public nonisolated(nonsending) static var currentOrder: [PromotionInfo] {
      get async throws {
        let promotions = try client(for: "currentOrder").promotions.withLock { $0 }
        return promotions.order.map {
          Self(productID: $0, visibility: promotions.visibility[$0] ?? .appStoreConnectDefault)
        }
      }
    }

    /// Saves ``visibility``.
    public nonisolated(nonsending) func update() async throws {
      try await Self.updateProductVisibility(visibility, for: productID)
    }

    /// Sets the order. An empty one brings back App Store Connect's.
    public nonisolated(nonsending) static func updateProductOrder(
      byID order: some Collection<Product.ID>
    ) async throws {
      let ids = Array(order)
      try client(for: "updateProductOrder(byID:)").promotions.withLock { $0.order = ids }
    }

    /// Shows or hides one product.
    public nonisolated(nonsending) static func updateProductVisibility(
      _ visibility: Visibility, for productID: Product.ID
    ) async throws {
      try client(for: "updateProductVisibility(_:for:)").promotions.withLock {
        $0.visibility[productID] = visibility
      }
    }

    /// Sets the order, and saves each one's visibility.
    public nonisolated(nonsending) static func updateAll(
      _ promotions: some Collection<PromotionInfo>
    ) async throws {
      try await updateProductOrder(byID: promotions.map(\.productID))
      for promotion in promotions { try await promotion.update() }
    }

    private static func client(for call: String) throws -> StoreKitClient {
      try StoreKitScope.client(for: "PromotionInfo.\(call)")
    }
  }
}

/// What an app has set for its promoted products. It stays on the device.
struct Promotions: Sendable {
  var order: [Product.ID] = []
  var visibility: [Product.ID: Product.PromotionInfo.Visibility] = [:]
}
