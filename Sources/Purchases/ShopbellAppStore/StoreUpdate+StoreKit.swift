import ShopbellStore

#if os(Linux)
  internal import ShopbellStoreKit
#else
  internal import StoreKit
#endif

// An update has no way to tell of a JWS that cannot be read, so it leaves that out. The transaction
// stays unfinished, and the next snapshot fails with the cause.
extension StoreUpdate {
  /// What a queue is told when it connects.
  static func first() async -> StoreUpdate {
    var update = StoreUpdate()
    update.storefront = await Storefront.current.map { StorefrontInfo($0) }
    for await result in Transaction.unfinished {
      if let signed = try? Signed<TransactionInfo>(jws: result.jwsRepresentation) {
        update.transactions.append(signed)
      }
    }
    return update
  }

  /// StoreKit sends a refund as it does a purchase. Observers must not take it for one.
  init(_ result: VerificationResult<Transaction>) async {
    self.init()
    guard let signed = try? Signed<TransactionInfo>(jws: result.jwsRepresentation) else { return }
    let info = signed.unverifiedPayload
    if info.revocationDate == nil {
      transactions = [signed]
    } else {
      revocations = [signed]
      if await Transaction.unfinished(id: info.transactionId) != nil { transactions = [signed] }
    }
  }

  /// A status does not say what became of the plan before it, which a snapshot does.
  init(_ status: Product.SubscriptionInfo.Status) {
    self.init()
    if let signed = try? Signed<RenewalInfo>(jws: status.renewalInfo.jwsRepresentation) {
      renewalInfos = [signed]
    }
    needsSnapshot = true
  }

  init(_ storefront: Storefront) {
    self.init()
    self.storefront = StorefrontInfo(storefront)
  }

  init(_ intent: PurchaseIntent) {
    self.init()
    promotedPayments = [Payment(productId: intent.product.id, offerId: intent.offer?.id)]
  }
}

extension StorefrontInfo {
  init(_ storefront: Storefront) {
    self.init(
      countryCode: storefront.countryCode, id: storefront.id,
      currency: storefront.currency?.identifier ?? "")
  }
}
