import Foundation
import ShopbellStore

/// A request to buy a product. ``SKMutablePayment`` can change its details.
open class SKPayment: NSObject, NSCopying, NSMutableCopying {
  /// All that a payment asks for, as a value.
  struct Details: Sendable {
    var productId: String = ""
    var quantity: Int = 1
    var username: String?
    var requestData: Data?
    var simulatesAskToBuy: Bool = false
    var discount: SKPaymentDiscount?
  }

  fileprivate var stored = Details()

  /// Makes a payment for no product.
  public override init() {}

  /// Makes a payment for one of a product.
  public convenience init(product: SKProduct) {
    self.init(details: Details(productId: product.productIdentifier))
  }

  convenience init(details: Details) {
    self.init()
    stored = details
  }

  /// The product to buy.
  open var productIdentifier: String { stored.productId }
  /// How many to buy.
  open var quantity: Int { stored.quantity }
  /// Your own name for the signed-in user. A UUID becomes the transaction's `appAccountToken`.
  open var applicationUsername: String? { stored.username }
  /// Reserved. A payment that has any fails.
  open var requestData: Data? { stored.requestData }
  /// Whether the purchase is held for approval.
  open var simulatesAskToBuyInSandbox: Bool { stored.simulatesAskToBuy }
  /// The promotional offer to apply.
  open var paymentDiscount: SKPaymentDiscount? { stored.discount }

  /// Read through the open properties, so that a subclass's answers count.
  var details: Details {
    Details(
      productId: productIdentifier, quantity: quantity, username: applicationUsername,
      requestData: requestData, simulatesAskToBuy: simulatesAskToBuyInSandbox,
      discount: paymentDiscount)
  }

  /// An ``SKPayment`` with the same details.
  open func copy(with zone: NSZone? = nil) -> Any { SKPayment(details: details) }
  /// An ``SKMutablePayment`` with the same details.
  open func mutableCopy(with zone: NSZone? = nil) -> Any { SKMutablePayment(details: details) }

  /// Whether the other is a payment that asks for the same. Apps find their own in the queue so.
  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? SKPayment else { return false }
    return Payment(details) == Payment(other.details) && requestData == other.requestData
  }

  /// Hashes the product's id.
  open override var hash: Int { productIdentifier.hashValue }
}

/// A payment whose details can be set.
open class SKMutablePayment: SKPayment {
  /// The product to buy.
  open override var productIdentifier: String {
    get { stored.productId }
    set { stored.productId = newValue }
  }
  /// How many to buy: 1 to 10 of a consumable or non-renewing product, and 1 of any other.
  open override var quantity: Int {
    get { stored.quantity }
    set { stored.quantity = newValue }
  }
  /// Your own name for the signed-in user. A discount's signature covers it.
  open override var applicationUsername: String? {
    get { stored.username }
    set { stored.username = newValue }
  }
  /// Reserved. A payment that has any fails.
  open override var requestData: Data? {
    get { stored.requestData }
    set { stored.requestData = newValue }
  }
  /// Whether the purchase is held for approval.
  open override var simulatesAskToBuyInSandbox: Bool {
    get { stored.simulatesAskToBuy }
    set { stored.simulatesAskToBuy = newValue }
  }
  /// The promotional offer to apply.
  open override var paymentDiscount: SKPaymentDiscount? {
    get { stored.discount }
    set { stored.discount = newValue }
  }
}

extension SKPayment.Details {
  init(_ payment: Payment) {
    self.init(
      productId: payment.productId, quantity: payment.quantity,
      username: payment.applicationUsername ?? payment.appAccountToken?.uuidString.lowercased(),
      simulatesAskToBuy: payment.simulatesAskToBuy)
  }
}

extension Payment {
  init(_ details: SKPayment.Details) {
    self.init(
      productId: details.productId, quantity: details.quantity,
      appAccountToken: details.username.flatMap(UUID.init), offerId: details.discount?.identifier,
      offerSignature: details.discount?.offerSignature,
      simulatesAskToBuy: details.simulatesAskToBuy)
    applicationUsername = details.username
  }
}
