import ShopbellStore

#if os(Linux)
  internal import ShopbellStoreKit
#else
  internal import StoreKit
#endif

/// The App Store behind a payment queue, through StoreKit 2.
///
/// ```swift
/// let queue = PaymentQueue(backend: AppStoreBackend())
/// let entitlements = Entitlements(queue: queue, verifier: verifier, grants: grants)
/// ```
///
/// It hands on each JWS unjudged, whatever StoreKit thinks of it, because the app's verifier
/// decides. On Linux it calls `ShopbellStoreKit`, and so a test's simulated store.
public struct AppStoreBackend: StoreBackend {
  /// Makes the backend. An app needs one queue on it.
  public init() {}

  /// Passes on StoreKit's transactions, statuses, storefronts and purchase intents.
  public func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async -> CancelToken {
    // Listening comes first, so that nothing falls between the first update and the later ones.
    let listeners = [
      Task.detached { for await news in Transaction.updates { await receive(StoreUpdate(news)) } },
      Task.detached { for await news in Storefront.updates { receive(StoreUpdate(news)) } },
      Task.detached { for await news in PurchaseIntent.intents { receive(StoreUpdate(news)) } },
      Task.detached {
        for await news in Product.SubscriptionInfo.Status.updates { receive(StoreUpdate(news)) }
      },
    ]
    await receive(.first())
    return CancelToken { for listener in listeners { listener.cancel() } }
  }

  /// The products with these ids, with their subscription terms and offers.
  public func products(for ids: [String]) async throws -> [StoreProduct] {
    try await withPaymentErrors {
      var listings: [StoreProduct] = []
      for product in try await Product.products(for: ids) {
        await listings.append(StoreProduct(product))
      }
      return listings
    }
  }

  /// Shows the payment sheet.
  public func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    try await withPaymentErrors {
      guard let product = try await Product.products(for: [payment.productId]).first else {
        throw PaymentError(.productUnavailable, "the store does not sell \(payment.productId)")
      }
      var options = try payment.options(for: product)
      options.insert(.onStorefrontChange { shouldContinue(StorefrontInfo($0)) })
      switch try await product.purchase(options: options) {
      case .success(let result): return .purchased(try Signed(jws: result.jwsRepresentation))
      case .pending: return .deferred
      case .userCancelled: throw StoreKitError.userCancelled
      @unknown default: throw StoreKitError.unknown
      }
    }
  }

  /// Finishes a transaction, unless it is already finished.
  public func finish(transactionId: String) async {
    await Transaction.unfinished(id: transactionId)?.finish()
  }

  /// Syncs with the App Store, which may ask the customer to sign in.
  public func restore() async throws -> [Signed<TransactionInfo>] {
    try await withPaymentErrors {
      try await AppStore.sync()
      var restored: [Signed<TransactionInfo>] = []
      for await result in Transaction.currentEntitlements
      where [.nonConsumable, .autoRenewable].contains(result.unsafePayloadValue.productType) {
        restored.append(try Signed(jws: result.jwsRepresentation))
      }
      return restored
    }
  }

  /// The customer's whole history, and the renewal state of each subscription group in it.
  public func snapshot() async throws -> PurchaseSnapshot {
    try await withPaymentErrors {
      var snapshot = PurchaseSnapshot(transactions: [], renewalInfos: [])
      var groups: Set<String> = []
      for await result in Transaction.all {
        snapshot.transactions.append(try Signed(jws: result.jwsRepresentation))
        if let group = result.unsafePayloadValue.subscriptionGroupID { groups.insert(group) }
      }
      for group in groups.sorted() {
        for status in try await Product.SubscriptionInfo.status(for: group) {
          snapshot.renewalInfos.append(try Signed(jws: status.renewalInfo.jwsRepresentation))
        }
      }
      return snapshot
    }
  }
}

extension Transaction {
  static func unfinished(id: String) async -> Transaction? {
    for await result in unfinished where String(result.unsafePayloadValue.id) == id {
      return result.unsafePayloadValue
    }
    return nil
  }
}
