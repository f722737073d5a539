import Foundation
import ShopbellStore

/// Receives the products that a request asked for, on the main actor.
public protocol SKProductsRequestDelegate: SKRequestDelegate {
  /// The store answered. `requestDidFinish(_:)` follows at once.
  func productsRequest(_ request: SKProductsRequest, didReceive response: SKProductsResponse)
}

/// Loads products. Its delegate must be an ``SKProductsRequestDelegate`` to receive them.
open class SKProductsRequest: SKRequest {
  private let ids: [String]

  /// Makes a request for the products with these ids.
  public init(productIdentifiers: Set<String>) {
    // A set's order differs from run to run.
    ids = productIdentifiers.sorted()
    super.init()
  }

  /// Makes a request for no products.
  public override init() {
    ids = []
    super.init()
  }

  override func makeWork() -> Work { { [ids] launch in try await launch.queue.products(for: ids) } }
}

/// The store's answer to an ``SKProductsRequest``.
open class SKProductsResponse: NSObject, @unchecked Sendable {
  private let found: [SKProduct]
  private let unknownIds: [String]

  /// Makes an empty response, for a subclass to fill.
  public override init() { (found, unknownIds) = ([], []) }

  init(_ response: ProductsResponse) {
    (found, unknownIds) = (response.products.map(SKProduct.init), response.unknownIds)
  }

  /// The products that the store knows, sorted by id.
  open var products: [SKProduct] { found }
  /// The ids that it does not know. They are no error.
  open var invalidProductIdentifiers: [String] { unknownIds }
}
