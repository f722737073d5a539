import Foundation

/// An app's link to a simulated device, which may be in another process.
///
/// All that passes through it is `Codable`: the requests, their replies, the updates, the one
/// question that the store asks back, and the errors.
package protocol DeviceChannel: Sendable {
  /// Starts pushing updates, as ``StoreBackend/connect(_:)`` does, each with its `context`.
  func connect(
    _ receive: @escaping @Sendable (StoreUpdate) -> Void
  ) async throws(PaymentError) -> CancelToken

  /// Blocks until the reply comes, because some of StoreKit's calls cannot suspend.
  func ask(_ query: DeviceQuery) throws(PaymentError) -> DeviceReply

  /// Suspends until the reply comes. If the storefront changes during a purchase, the store asks
  /// `shouldContinue` first.
  func send(
    _ request: DeviceRequest, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws(PaymentError) -> DeviceReply

  /// Tells of a finish that is about to be sent, from a call that cannot suspend. A channel may
  /// carry it out at once, since on a device it can reach the store before the app's next line.
  func willFinish(transactionId: String)
}

extension DeviceChannel {
  package func willFinish(transactionId: String) {}
}

/// A question that changes nothing, and that the store answers at once.
package enum DeviceQuery: Sendable, Codable {
  case time
  case account
  case products(ids: [String])
  case introOfferEligibility(groupId: String)
  /// Newest first, of one product or of all. The store selects them, so that it signs no others.
  case transactions(List, productId: String?)
  case records
  /// The bytes of the device's receipt. The store signs it each time that it is asked.
  case receipt
  case snapshot
  case subscriptions
  case appTransaction
  case deviceId
  /// The error that a test has injected into verification, if any.
  case verificationError

  /// One of StoreKit's lists of transactions.
  package enum List: Sendable, Codable {
    case all, unfinished, currentEntitlements
  }
}

/// A request that changes the store, or may wait for the customer.
package enum DeviceRequest: Sendable, Codable {
  case purchase(Payment)
  case finish(transactionId: String)
  /// Its reply is the records as they then stand.
  case changeRecords(DeviceRecords.Change)
  case restore
  case show(StoreSheet)
}

/// The answer to the query or request of the same name.
package enum DeviceReply: Sendable, Codable {
  case time(Date)
  case account(storefront: StorefrontInfo, canMakePayments: Bool)
  case products([StoreProduct])
  case introOfferEligibility(Bool)
  case transactions([Signed<TransactionInfo>])
  case records(DeviceRecords)
  case receipt(Data?)
  case snapshot(PurchaseSnapshot)
  case subscriptions([Subscription])
  case appTransaction(Signed<AppTransactionInfo>)
  case deviceId(UUID)
  case verificationError(PaymentError.Code?)
  case purchase(PurchaseOutcome)
  case finish
  case restore([Signed<TransactionInfo>])
  case show(SheetOutcome)

  /// Where one subscription stands.
  package struct Subscription: Sendable, Hashable, Codable {
    package let state: SubscriptionState
    package let transaction: Signed<TransactionInfo>
    package let renewalInfo: Signed<RenewalInfo>

    package init(
      state: SubscriptionState, transaction: Signed<TransactionInfo>,
      renewalInfo: Signed<RenewalInfo>
    ) {
      self.state = state
      self.transaction = transaction
      self.renewalInfo = renewalInfo
    }
  }
}
