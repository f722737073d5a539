import Foundation
import ShopbellStore

/// One customer's device at a running server: the backend to give a `PaymentQueue`.
///
/// Get one from ``RemoteStore/device(for:named:confirm:)``.
/// While the server is down, calls fail with `PaymentError.Code.network`, and the connection
/// mends itself when it is back.
struct RemoteDevice: StoreBackend {
  /// Plays the customer at the payment sheet. Answering no cancels the purchase.
  typealias Confirmation = @Sendable (PaymentSheet) async -> Bool

  private struct PurchaseReply: Decodable {
    let outcome: PurchaseOutcome?
    let newStorefront: StorefrontInfo?
  }

  let store: RemoteStore
  let customer: String
  let name: String?
  let confirm: Confirmation?

  /// Launches the app if it was quit, and starts pushing updates.
  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async throws
    -> CancelToken
  {
    let feed = UpdateFeed(device: self, receive: receive)
    try await feed.catchUp()
    store.feeds.withLock { $0.append(feed) }
    let following = Task { await feed.follow() }
    return CancelToken { [store] in
      store.feeds.withLock { $0.removeAll { $0 === feed } }
      following.cancel()
      Task { await feed.close() }
    }
  }

  /// The products on sale with these ids, for this customer's storefront and locale.
  func products(for ids: [String]) async throws -> [StoreProduct] {
    try await call("products", with: ids)
  }

  /// Buys. The webhook hears of it shortly after.
  func purchase(
    _ payment: Payment, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws -> PurchaseOutcome {
    if let confirm, let sheet = try await call("sheet", with: payment) as PaymentSheet?,
      await !confirm(sheet)
    {
      throw PaymentError(.cancelled, "the customer cancelled")
    }
    while true {
      let reply: PurchaseReply = try await call("purchase", with: payment)
      if let outcome = reply.outcome {
        // An upgrade or a plan change also sends updates, which a local store delivers first.
        try? await store.refresh()
        return outcome
      }
      guard let storefront = reply.newStorefront, shouldContinue(storefront) else {
        throw PaymentError(.notInStorefront, "the storefront changed during the purchase")
      }
    }
  }

  /// Finishes a transaction for all the customer's devices.
  func finish(transactionId: String) async throws {
    let _: Bool = try await call("finish", with: transactionId)
  }

  /// One transaction for each finished non-consumable and each subscription that gives access.
  func restore() async throws -> [Signed<TransactionInfo>] { try await call("restore") }

  /// What the customer holds now.
  func snapshot() async throws -> PurchaseSnapshot { try await call("snapshot") }

  func call<Reply: Decodable>(
    _ route: String, query: [String: String] = [:], with body: (any Encodable & Sendable)? = nil
  ) async throws -> Reply {
    var query = query
    (query["customer"], query["device"]) = (customer, name)
    do {
      return try await store.client.call(
        "device/\(route)", query: query, body: body.map { PayloadJSON.encode($0) } ?? Data())
    } catch let error as RemoteError {
      throw PaymentError(error.status == nil ? .network : .system, error.description)
    }
  }
}
