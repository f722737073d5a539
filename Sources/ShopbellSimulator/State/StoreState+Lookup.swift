import Foundation
import ShopbellStore
import TextKit

/// From the names that people use to the rows that rules change.
extension StoreState {
  /// A customer exists from first mention.
  ///
  /// Call it in a statement of its own. As an argument of a read, it would add the customer only
  /// after Swift has copied the state that is read.
  mutating func customer(_ name: String) throws -> CustomerKey {
    if let key = customerKeys[name] { return key }
    try Name.check(name, of: "customer")
    let key = customers.append(CustomerRecord(name: name))
    customerKeys[name] = key
    return key
  }

  func name(of customer: CustomerKey) -> String { customers[customer].name }

  func product(_ id: String) throws -> CatalogProduct {
    guard let product = catalog[id] else {
      throw ActionError(.unknownProduct, catalog.complaint(aboutUnknown: id))
    }
    return product
  }

  func isOn(_ condition: Switch, for customer: CustomerKey) -> Bool {
    customers[customer].switches[condition] ?? store.conditions.switches[condition] ?? false
  }

  func storefront(of customer: CustomerKey) -> StorefrontInfo {
    storefront(code: customers[customer].storefront ?? store.conditions.storefront)
  }

  func storefront(code: String) -> StorefrontInfo {
    let usual = catalog.settings.storefront
    return code == usual.countryCode ? usual : StorefrontInfo(countryCode: code) ?? usual
  }

  func listPrice(of product: CatalogProduct, for customer: CustomerKey) -> Money? {
    guard let prices = store.prices[product.id] else { return product.price }
    return prices[storefront(of: customer).countryCode] ?? prices[StoreRecord.everywhere]
      ?? product.price
  }

  func isOnSale(_ productId: String) -> Bool {
    catalog[productId] != nil && !store.withdrawnProductIds.contains(productId)
  }

  /// The subscription that a customer pays for in a group, whether or not it has ended.
  func ownSubscription(of customer: CustomerKey, inGroup groupId: String?) -> SubscriptionKey? {
    customers[customer].subscriptions.first {
      subscriptions[$0].groupId == groupId && subscriptions[$0].sharedFrom == nil
    }
  }

  /// The customer's own subscription in the product's group, which must not have ended.
  mutating func liveSubscription(_ name: String, _ productId: String) throws -> SubscriptionKey {
    guard let groupId = try product(productId).groupId else {
      throw ActionError(.notApplicable, "\(productId) is not an auto-renewable subscription")
    }
    let customer = try customer(name)
    guard let key = ownSubscription(of: customer, inGroup: groupId) else {
      throw ActionError(.notFound, "\(name) has no subscription of their own to \(productId)")
    }
    guard !subscriptions[key].hasEnded else {
      throw ActionError(.notApplicable, "\(name)'s subscription to \(productId) has ended")
    }
    return key
  }

  /// Like ``liveSubscription(_:_:)``, and the current period must be paid.
  mutating func activeSubscription(_ name: String, _ productId: String) throws -> SubscriptionKey {
    let key = try liveSubscription(name, productId)
    guard subscriptions[key].state == .active else {
      throw ActionError(.notApplicable, "\(name)'s subscription is in billing retry")
    }
    return key
  }

  /// The transaction that a choice names. For the latest, those that `isPreferred` come first.
  mutating func transaction(
    _ name: String, _ productId: String, _ choice: TransactionChoice,
    preferring isPreferred: (TransactionRecord) -> Bool = { _ in false }
  ) throws -> TransactionKey {
    let (id, customer) = (try product(productId).id, try customer(name))
    let bought = customers[customer].transactions.filter {
      transactions[$0].productId == id && transactions[$0].sharedFrom == nil
    }
    let found: TransactionKey? =
      switch choice.kind {
      case .latest: bought.last { isPreferred(transactions[$0]) } ?? bought.last
      case .nth(let place): place >= 1 && place <= bought.count ? bought[place - 1] : nil
      case .id(let id): bought.first { transactionId($0) == id }
      }
    guard let found else {
      let problem = bought.isEmpty ? "has not bought" : "has no such transaction of"
      throw ActionError(.notFound, "\(name) \(problem) \(id)")
    }
    return found
  }

  /// The products that the store says a customer may use. It keeps no end for a non-renewing one.
  func access(of customer: CustomerKey) -> [String] {
    var ids: [String] = []
    for key in customers[customer].lasting where transactions[key].revocation == nil {
      ids.append(transactions[key].productId)
    }
    for key in customers[customer].subscriptions where subscriptions[key].givesAccess {
      ids.append(subscriptions[key].billing.productId)
    }
    return ids.count < 2 ? ids : Set(ids).sorted()
  }
}

extension Catalog {
  func complaint(aboutUnknown id: String) -> String {
    let hint = nearest(to: id, in: products.map(\.id)).map { "; did you mean \($0.quoted)?" }
    return "the catalog has no product \(id.quoted)\(hint ?? "")"
  }
}

/// The rule for the names of customers and devices, which must fit on a scenario line.
enum Name {
  static let limit: Int = 200

  static func check(_ name: String, of kind: String) throws(ActionError) {
    guard !name.isEmpty, name.utf8.count <= limit, name.terminalSafe == name,
      !name.contains(where: \.isNewline)
    else {
      throw ActionError(
        .invalidArgument, "a \(kind)'s name takes 1 to \(limit) bytes and no control characters")
    }
  }
}
