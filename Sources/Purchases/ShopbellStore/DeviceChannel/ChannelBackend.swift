import Foundation

/// The app's end of a ``DeviceChannel``: one typed call for each message.
package struct ChannelBackend: StoreBackend {
  private static let wrongReply = PaymentError(.system, "the store replied to another request")

  private let channel: any DeviceChannel

  package init(_ channel: any DeviceChannel) { self.channel = channel }

  package func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async throws
    -> CancelToken
  {
    try await channel.connect { $0.splitInOrderOfEvents().forEach(receive) }
  }

  package func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    let reply = try await channel.send(.purchase(payment), shouldContinue: shouldContinue)
    guard case .purchase(let outcome) = reply else { throw Self.wrongReply }
    return outcome
  }

  package func finish(transactionId: String) async throws {
    let reply = try await channel.send(.finish(transactionId: transactionId)) { _ in true }
    guard case .finish = reply else { throw Self.wrongReply }
  }

  package func willFinish(transactionId: String) {
    channel.willFinish(transactionId: transactionId)
  }

  package func restore() async throws -> [Signed<TransactionInfo>] {
    let reply = try await channel.send(.restore) { _ in true }
    guard case .restore(let transactions) = reply else { throw Self.wrongReply }
    return transactions
  }

  package func show(_ sheet: StoreSheet) async throws -> SheetOutcome {
    let reply = try await channel.send(.show(sheet)) { _ in true }
    guard case .show(let outcome) = reply else { throw Self.wrongReply }
    return outcome
  }

  package func deviceId() throws -> UUID {
    guard case .deviceId(let id) = try channel.ask(.deviceId) else { throw Self.wrongReply }
    return id
  }

  package func products(for ids: [String]) throws -> [StoreProduct] {
    guard case .products(let products) = try channel.ask(.products(ids: ids)) else {
      throw Self.wrongReply
    }
    return products
  }

  package func records() throws -> DeviceRecords {
    guard case .records(let records) = try channel.ask(.records) else { throw Self.wrongReply }
    return records
  }

  @discardableResult
  package func changeRecords(_ change: DeviceRecords.Change) async throws -> DeviceRecords {
    let reply = try await channel.send(.changeRecords(change)) { _ in true }
    guard case .records(let records) = reply else { throw Self.wrongReply }
    return records
  }

  package func receipt() throws -> Data? {
    guard case .receipt(let data) = try channel.ask(.receipt) else { throw Self.wrongReply }
    return data
  }

  package func snapshot() throws -> PurchaseSnapshot {
    guard case .snapshot(let snapshot) = try channel.ask(.snapshot) else { throw Self.wrongReply }
    return snapshot
  }

  package func time() throws -> Date {
    guard case .time(let now) = try channel.ask(.time) else { throw Self.wrongReply }
    return now
  }

  package func account() throws -> (storefront: StorefrontInfo, canMakePayments: Bool) {
    guard case .account(let storefront, let canMakePayments) = try channel.ask(.account) else {
      throw Self.wrongReply
    }
    return (storefront, canMakePayments)
  }

  package func isEligibleForIntroOffer(inGroup groupId: String) throws -> Bool {
    let reply = try channel.ask(.introOfferEligibility(groupId: groupId))
    guard case .introOfferEligibility(let isEligible) = reply else { throw Self.wrongReply }
    return isEligible
  }

  package func transactions(
    in list: DeviceQuery.List, of productId: String?
  ) throws -> [Signed<TransactionInfo>] {
    let reply = try channel.ask(.transactions(list, productId: productId))
    guard case .transactions(let transactions) = reply else { throw Self.wrongReply }
    return transactions
  }

  package func subscriptions() throws -> [DeviceReply.Subscription] {
    guard case .subscriptions(let all) = try channel.ask(.subscriptions) else {
      throw Self.wrongReply
    }
    return all
  }

  package func appTransaction() throws -> Signed<AppTransactionInfo> {
    guard case .appTransaction(let signed) = try channel.ask(.appTransaction) else {
      throw Self.wrongReply
    }
    return signed
  }

  package func verificationError() throws -> PaymentError.Code? {
    guard case .verificationError(let code) = try channel.ask(.verificationError) else {
      throw Self.wrongReply
    }
    return code
  }
}
