/// Answers a payment queue's questions. A queue has many observers, but one delegate, held weakly.
///
/// ```swift
/// final class Promotions: PaymentQueueDelegate {
///   func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool { true }
/// }
/// ```
public protocol PaymentQueueDelegate: AnyObject, Sendable {
  /// Whether a purchase should go on although the storefront changed during it.
  func paymentQueue(
    _ queue: PaymentQueue, shouldContinue payment: Payment, in storefront: StorefrontInfo
  ) -> Bool

  /// Whether to start a purchase that the customer began in the store.
  /// After answering no, the app may add the same payment later.
  func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool
}

extension PaymentQueueDelegate {
  /// Answers yes.
  public func paymentQueue(
    _ queue: PaymentQueue, shouldContinue payment: Payment, in storefront: StorefrontInfo
  ) -> Bool { true }

  /// Answers no.
  public func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool {
    false
  }
}
