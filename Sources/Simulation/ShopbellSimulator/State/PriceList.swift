import ShopbellStore
import TextKit

/// What is on sale and at what price: the catalog, with the changes that actions have made.
final class PriceList {
  private struct Changes: Codable {
    /// By product id, and then by storefront or ``everywhere``.
    var prices: [String: [String: Money]] = [:]
    var withdrawnProductIds: [String] = []
  }

  private static let everywhere: String = "*"

  let catalog: Catalog
  private let conditions: TestConditions
  private let changes: SingleRow<Changes>

  init(catalog: Catalog, conditions: TestConditions, _ journal: Journal) {
    (self.catalog, self.conditions) = (catalog, conditions)
    changes = SingleRow(.prices, Changes(), journal)
  }

  func product(_ id: String) throws -> CatalogProduct {
    guard let product = catalog[id] else {
      throw ActionError(.unknownProduct, catalog.complaint(aboutUnknown: id))
    }
    return product
  }

  /// The group of a product that must be an auto-renewable subscription.
  func groupId(ofPlan id: String) throws -> String {
    guard let groupId = try product(id).groupId else {
      throw ActionError(.notApplicable, "\(id) is not an auto-renewable subscription")
    }
    return groupId
  }

  func productOnSale(_ id: String) -> CatalogProduct? {
    changes.value.withdrawnProductIds.contains(id) ? nil : catalog[id]
  }

  func price(of product: CatalogProduct, for customer: CustomerKey) -> Money? {
    guard let prices = changes.value.prices[product.id] else { return product.price }
    return prices[conditions.storefront(of: customer).countryCode] ?? prices[Self.everywhere]
      ?? product.price
  }

  /// The product that a payment asks for, if it can be sold as asked.
  func sellable(_ payment: Payment, to customer: CustomerKey) throws -> CatalogProduct {
    let id = payment.productId
    guard let product = productOnSale(id) else {
      throw PaymentError(
        .productUnavailable,
        catalog[id] == nil ? catalog.complaint(aboutUnknown: id) : "\(id) is withdrawn from sale")
    }
    guard price(of: product, for: customer) != nil else {
      throw PaymentError(
        .productUnavailable, "\(id) cannot be sold: its price in the catalog is empty")
    }
    let isCountable = product.type == .consumable || product.type == .nonRenewing
    guard (1...(isCountable ? 10 : 1)).contains(payment.quantity) else {
      let allowed = isCountable ? "from 1 to 10" : "1"
      throw PaymentError(
        .invalidQuantity, "the quantity of \(id) must be \(allowed), not \(payment.quantity)")
    }
    return product
  }

  func setPrice(_ price: Money, of product: CatalogProduct, in storefront: String?) throws {
    guard price >= .zero, price <= Money(thousandths: 1_000_000_000_000) else {
      throw ActionError(.invalidArgument, "a price must be from 0 to 1,000,000,000")
    }
    changes.value.prices[product.id, default: [:]][storefront ?? Self.everywhere] = price
  }

  func setOnSale(_ isForSale: Bool, _ product: CatalogProduct) throws {
    guard (productOnSale(product.id) != nil) != isForSale else {
      throw ActionError(
        .notApplicable, "\(product.id) is already \(isForSale ? "on" : "off") sale")
    }
    changes.value.withdrawnProductIds.removeAll { $0 == product.id }
    if !isForSale { changes.value.withdrawnProductIds.append(product.id) }
  }
}

extension Catalog {
  func complaint(aboutUnknown id: String) -> String {
    let hint = nearest(to: id, in: products.map(\.id)).map { "; did you mean \($0.quoted)?" }
    return "the catalog has no product \(id.quoted)\(hint ?? "")"
  }
}
