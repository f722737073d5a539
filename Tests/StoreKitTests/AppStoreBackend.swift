import ShopbellStore
import ShopbellStoreKit

/// Carries a payment queue's requests to StoreKit 2.
struct AppStoreBackend: StoreBackend {
  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async throws -> CancelToken {
    let transactions = Task.detached {
      for await result in StoreKit.Transaction.updates { receive(update(with: [result])) }
    }
    let statuses = Task.detached {
      var update = StoreUpdate()
      update.needsSnapshot = true
      for await _ in Product.SubscriptionInfo.Status.updates { receive(update) }
    }
    var first = update(with: await StoreKit.Transaction.unfinished.reduce([]) { $0 + [$1] })
    first.storefront = await Storefront.current.flatMap { .init(countryCode: $0.countryCode) }
    receive(first)
    return CancelToken { for task in [transactions, statuses] { task.cancel() } }
  }

  func products(for ids: [String]) async throws -> [StoreProduct] {
    try await Product.products(for: ids).map {
      StoreProduct(
        id: $0.id, type: ProductType(rawValue: $0.type.rawValue), displayName: $0.displayName,
        description: $0.description, price: Money(parsing: "\($0.price)"),
        currency: $0.priceFormatStyle.currencyCode, locale: $0.priceFormatStyle.locale.identifier)
    }
  }

  func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    guard let product = try await Product.products(for: [payment.productId]).first else {
      throw PaymentError(.productUnavailable, "the store has no \(payment.productId)")
    }
    var options: Set<Product.PurchaseOption> = [
      .quantity(payment.quantity),
      .onStorefrontChange {
        StorefrontInfo(countryCode: $0.countryCode).map(shouldContinue) ?? true
      },
    ]
    if let token = payment.appAccountToken { options.insert(.appAccountToken(token)) }
    switch try await product.purchase(options: options) {
    case .success(let result): return .purchased(try Signed(jws: result.jwsRepresentation))
    case .pending: return .deferred
    case .userCancelled: throw PaymentError(.cancelled, "the customer cancelled")
    @unknown default: throw PaymentError(.unknown, "StoreKit gave an unknown result")
    }
  }

  func finish(transactionId: String) async {
    for await result in StoreKit.Transaction.unfinished
    where "\(result.unsafePayloadValue.id)" == transactionId {
      await result.unsafePayloadValue.finish()
    }
  }

  func restore() async throws -> [Signed<TransactionInfo>] {
    try await AppStore.sync()
    return try await StoreKit.Transaction.currentEntitlements.reduce([]) {
      try $0 + [Signed(jws: $1.jwsRepresentation)]
    }
  }

  func snapshot() async throws -> PurchaseSnapshot {
    var snapshot = PurchaseSnapshot(transactions: [], renewalInfos: [])
    var groups: Set<String> = []
    for await result in StoreKit.Transaction.all {
      snapshot.transactions.append(try Signed(jws: result.jwsRepresentation))
      guard let group = result.unsafePayloadValue.subscriptionGroupID, groups.insert(group).inserted
      else { continue }
      snapshot.renewalInfos += try await Product.SubscriptionInfo.status(for: group).map {
        try Signed(jws: $0.renewalInfo.jwsRepresentation)
      }
    }
    return snapshot
  }

  private func update(with results: [VerificationResult<StoreKit.Transaction>]) -> StoreUpdate {
    var update = StoreUpdate()
    update.transactions = results.compactMap { try? Signed(jws: $0.jwsRepresentation) }
    update.revocations = update.transactions.filter { $0.unverifiedPayload.revocationDate != nil }
    return update
  }
}
