import Foundation
import ShopbellStore

/// Something that the store sells.
///
/// ```swift
/// let products = try await Product.products(for: ["unlock"])
/// if case .success(.verified(let transaction)) = try await products[0].purchase() {
///   await transaction.finish()
/// }
/// ```
public struct Product: Identifiable, Hashable, Sendable {
  /// A kind of product.
  public struct ProductType: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Used up, and bought again.
    public static let consumable: Self = Self(rawValue: "Consumable")
    /// Bought once, and kept.
    public static let nonConsumable: Self = Self(rawValue: "Non-Consumable")
    /// Lasts for a time that the app decides.
    public static let nonRenewable: Self = Self(rawValue: "Non-Renewing Subscription")
    /// Renews until it is cancelled.
    public static let autoRenewable: Self = Self(rawValue: "Auto-Renewable Subscription")
  }

  let listing: StoreProduct
  let origin: Origin

  /// The product id.
  public var id: String { listing.id }
  /// What kind of product it is.
  public var type: ProductType { ProductType(rawValue: listing.type.rawValue) }
  /// The name in the customer's language.
  public var displayName: String { listing.displayName }
  /// The description in the customer's language.
  public var description: String { listing.description }
  /// The standard price, in the storefront's currency.
  public var price: Decimal { listing.price?.decimal ?? 0 }
  /// The price as the customer writes it.
  public var displayPrice: String { listing.displayPrice }
  /// Whether a purchase reaches the buyer's family.
  public var isFamilyShareable: Bool { listing.isFamilyShareable }

  /// Writes other amounts like ``displayPrice``.
  public var priceFormatStyle: Decimal.FormatStyle.Currency {
    Decimal.FormatStyle.Currency(code: listing.currency, locale: Locale(identifier: listing.locale))
  }

  /// The terms of an auto-renewable subscription, and nil for any other product.
  public var subscription: SubscriptionInfo? {
    listing.subscription.map { SubscriptionInfo(plan: $0, product: self) }
  }

  /// The newest transaction for this product, which may be expired, revoked or upgraded.
  public nonisolated(nonsending) var latestTransaction: VerificationResult<Transaction>? {
    get async { origin.client.transactions(in: .all, of: id).first }
  }

  /// The transaction that gives access to this product now.
  public nonisolated(nonsending) var currentEntitlement: VerificationResult<Transaction>? {
    get async { origin.client.transactions(in: .currentEntitlements, of: id).first }
  }

  /// The transactions that give access to this product now.
  public var currentEntitlements: Transaction.Transactions {
    StoreSequence(origin.client.transactions(in: .currentEntitlements, of: id))
  }

  /// The products with these ids. Unknown ids are left out.
  public nonisolated(nonsending) static func products(for identifiers: some Collection<String>)
    async throws -> [Product]
  {
    var seen: Set<String> = []
    return try StoreKitScope.client(for: "Product.products(for:)")
      .products(for: identifiers.filter { seen.insert($0).inserted })
  }
}
