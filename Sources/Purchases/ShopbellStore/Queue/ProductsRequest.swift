import ShopbellEvents
import Synchronization

/// The store's answer to a request for products.
public struct ProductsResponse: Sendable, Hashable {
  /// The products that the store knows, in the order they were asked for.
  public let products: [StoreProduct]
  /// The ids that it does not know. They are no error.
  public let unknownIds: [String]
}

/// Receives the result of a ``ProductsRequest``, from a background task.
public protocol ProductsRequestDelegate: AnyObject, Sendable {
  /// The store answered. ``productsRequestDidFinish(_:)`` follows at once.
  func productsRequest(_ request: ProductsRequest, didReceive response: ProductsResponse)
  /// The request is over, and succeeded.
  func productsRequestDidFinish(_ request: ProductsRequest)
  /// The request is over, and failed.
  func productsRequest(_ request: ProductsRequest, didFail error: PaymentError)
}

extension ProductsRequestDelegate {
  /// Does nothing.
  public func productsRequestDidFinish(_ request: ProductsRequest) {}
}

/// Loads products and tells a delegate. ``PaymentQueue/products(for:)`` is the `async` form.
public final class ProductsRequest: Sendable {
  private let ids: [String]
  private let queue: PaymentQueue
  private let weakDelegate: WeakDelegate<any ProductsRequestDelegate>
  private let isCancelled = Atomic(false)

  /// Makes a request, which waits for ``start()``.
  public init(ids: [String], queue: PaymentQueue) {
    self.ids = ids
    self.queue = queue
    weakDelegate = WeakDelegate(center: queue.center)
  }

  /// The object to tell. It is held weakly.
  public var delegate: (any ProductsRequestDelegate)? {
    get { weakDelegate.value }
    set { weakDelegate.value = newValue }
  }

  /// Sends the request. It keeps itself alive until the store answers.
  public func start() {
    queue.jobs.addConcurrent { [self] in
      do throws(PaymentError) {
        let response = try await queue.products(for: ids)
        tell("didReceive") { $0.productsRequest(self, didReceive: response) }
        tell("didFinish") { $0.productsRequestDidFinish(self) }
      } catch {
        tell("didFail") { $0.productsRequest(self, didFail: error) }
      }
    }
  }

  /// Stops the request from telling its delegate anything more.
  public func cancel() {
    isCancelled.store(true, ordering: .relaxed)
  }

  private func tell(_ name: String, _ call: (any ProductsRequestDelegate) -> Void) {
    if !isCancelled.load(ordering: .relaxed) { weakDelegate.tell(name, call) }
  }
}
