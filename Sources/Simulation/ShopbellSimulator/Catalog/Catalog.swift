import Foundation
import ShopbellStore

/// What a simulated store sells: an Xcode `.storekit` file, or a list made in code.
///
/// A file may use only the periods that the App Store sells, and a list made in code may use any.
/// `shopbell catalog --help` tells how a file is read.
///
/// ```swift
/// let catalog = try Catalog(products: [
///   .consumable("coins", price: "0.99"),
///   .subscription("pro.monthly", price: "4.99", period: .months(1), group: "pro"),
///   .subscription(
///     "pro.yearly", price: "39.99", period: .years(1), group: "pro",
///     offers: [
///       .freeTrial(.weeks(1)),
///       .code("SPRING", .payUpFront, price: "5", period: .months(2), eligibility: [.new]),
///     ]),
/// ])
/// ```
public struct Catalog: Sendable, Hashable {
  /// The key that signs promotional offers.
  public struct OfferKey: Sendable, Hashable, Codable {
    /// The key's id, which a signature names.
    public var id: String
    /// The P-256 private key, as PKCS#8 DER.
    public var privateKey: Data

    /// Makes a key.
    public init(id: String, privateKey: Data) {
      self.id = id
      self.privateKey = privateKey
    }
  }

  /// The products. From a file: one-time products, non-renewing ones, then each group's plans.
  public let products: [CatalogProduct]
  /// The storefront and test switches that a store starts with.
  public var settings: CatalogSettings
  /// The key that signs promotional offers, if the catalog has one.
  public var offerKey: OfferKey?
  /// What the file holds that is not simulated, or that was read in a way worth checking.
  public internal(set) var notices: [String] = []

  private let positions: [String: Int]

  /// Makes a catalog, or throws a ``CatalogError`` for a product that no store could sell.
  public init(
    products: [CatalogProduct], settings: CatalogSettings = CatalogSettings(),
    offerKey: OfferKey? = nil
  ) throws {
    var positions: [String: Int] = [:]
    for (position, product) in products.enumerated() {
      try product.validate()
      guard positions.updateValue(position, forKey: product.id) == nil else {
        throw CatalogError(
          code: .duplicateId, product: product.id, key: "productID",
          reason: "duplicate id; each product needs its own")
      }
    }
    self.products = products
    self.settings = settings
    self.offerKey = offerKey
    self.positions = positions
  }

  /// The product with this id. Case matters.
  public subscript(id: String) -> CatalogProduct? { positions[id].map { products[$0] } }
}
