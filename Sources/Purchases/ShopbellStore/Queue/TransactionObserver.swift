import ShopbellEvents

/// Hears what happens in a payment queue.
///
/// ```swift
/// final class Logger: TransactionObserver {
///   func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]) {
///     for transaction in transactions { print(transaction.payment.productId, transaction.state) }
///   }
/// }
/// ```
///
/// A queue holds its observers weakly and tells them one at a time, in the order they were added,
/// from a background task. Only the first method is required.
public protocol TransactionObserver: AnyObject, Sendable {
  /// Transactions joined the queue or changed state. The same purchase may come more than once.
  func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction])
  /// Finished transactions left the queue.
  func paymentQueue(_ queue: PaymentQueue, didRemove transactions: [PaymentTransaction])
  /// Purchases were refunded or are no longer shared.
  func paymentQueue(_ queue: PaymentQueue, didRevoke transactions: [Signed<TransactionInfo>])
  /// Earlier purchases, or the renewal state of subscriptions, changed.
  func paymentQueue(_ queue: PaymentQueue, didAmend amendment: PurchasesAmended)
  /// A restore has delivered all its transactions.
  func paymentQueueDidFinishRestore(_ queue: PaymentQueue)
  /// A restore failed.
  func paymentQueue(_ queue: PaymentQueue, didFailRestore error: PaymentError)
  /// The customer moved to another storefront.
  func paymentQueue(_ queue: PaymentQueue, didChangeStorefront storefront: StorefrontInfo)
}

extension TransactionObserver {
  /// Does nothing.
  public func paymentQueue(_ queue: PaymentQueue, didRemove transactions: [PaymentTransaction]) {}
  /// Does nothing.
  public func paymentQueue(
    _ queue: PaymentQueue, didRevoke transactions: [Signed<TransactionInfo>]
  ) {}
  /// Does nothing.
  public func paymentQueue(_ queue: PaymentQueue, didAmend amendment: PurchasesAmended) {}
  /// Does nothing.
  public func paymentQueueDidFinishRestore(_ queue: PaymentQueue) {}
  /// Does nothing.
  public func paymentQueue(_ queue: PaymentQueue, didFailRestore error: PaymentError) {}
  /// Does nothing.
  public func paymentQueue(_ queue: PaymentQueue, didChangeStorefront storefront: StorefrontInfo) {}

  /// An observer is nothing more than these observations on the queue's event center.
  func observe(_ queue: PaymentQueue) -> CancelToken {
    func on<News: Event>(
      _ type: News.Type, _ tell: @escaping @Sendable (Self, PaymentQueue, News) -> Void
    ) -> EventToken {
      queue.center.observe(type, from: queue, owner: self) { [weak queue] observer, news in
        if let queue { tell(observer, queue, news) }
      }
    }
    let tokens = [
      on(TransactionsUpdated.self) { $0.paymentQueue($1, didUpdate: $2.transactions) },
      on(TransactionsRemoved.self) { $0.paymentQueue($1, didRemove: $2.transactions) },
      on(TransactionsRevoked.self) { $0.paymentQueue($1, didRevoke: $2.transactions) },
      on(PurchasesAmended.self) { $0.paymentQueue($1, didAmend: $2) },
      on(RestoreFinished.self) { observer, queue, _ in
        observer.paymentQueueDidFinishRestore(queue)
      },
      on(RestoreFailed.self) { $0.paymentQueue($1, didFailRestore: $2.error) },
      on(StorefrontChanged.self) { $0.paymentQueue($1, didChangeStorefront: $2.storefront) },
    ]
    return CancelToken { for token in tokens { token.cancel() } }
  }
}
