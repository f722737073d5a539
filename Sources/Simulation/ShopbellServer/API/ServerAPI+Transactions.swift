import Foundation
import ShopbellSimulator
import ShopbellStore

/// The endpoints about one transaction, and the ways to find it.
extension ServerAPI {
  func transactionInfo(_ call: Call) throws -> HTTPResponse {
    .json(
      text: Data(member: "signedTransactionInfo", jws: store.signed(try transaction(call.id)).jws))
  }

  func appTransactionInfo(_ call: Call) throws -> HTTPResponse {
    let signed = try store.withCustomer(customer(call.id)) { $0.accounts.appTransaction(of: $1) }
    return .json(["signedAppTransactionInfo": signed])
  }

  func finish(_ call: Call) throws -> HTTPResponse {
    let served = try transaction(call.id)
    guard !served.isFinished else { return HTTPResponse() }
    try store.withCustomer(served.customer) { store, customer in
      store.deliveries.finish(served.key)
      store.outbox.note("has \(served.info.productId) finished", about: customer)
    }
    return HTTPResponse()
  }

  func setAppAccountToken(_ call: Call) throws -> HTTPResponse {
    let token = try Fields(call.request).value("appAccountToken", 4_000_183, takes: "a UUID") {
      $0.string.flatMap(UUID.init(uuidString:))
    }
    let served = try transaction(call.id, ifMissing: .originalNotFound)
    guard !served.isShared else { throw APIError.familyTransaction }
    guard served.isOriginal else {
      throw APIError(4_000_187, "The original transaction is \(served.info.originalTransactionId).")
    }
    try store.simulator.perform(
      .setToken(served.customer, served.info.productId, to: token, which: .id(call.id)))
    return HTTPResponse()
  }

  func lookUpOrder(_ call: Call) throws -> HTTPResponse {
    guard let served = try store.transaction(orderId: call.id) else { return .json(["status": 1]) }
    return .json(["status": 0, "signedTransactions": [store.signed(served)]])
  }

  func transaction(_ id: String, ifMissing missing: APIError = .transactionNotFound) throws
    -> ServedTransaction
  {
    guard id.isNumber else { throw APIError.invalidTransactionId }
    if let served = try store.transaction(id: id) { return served }
    throw try store.customer(anyId: id) == nil ? missing : APIError.appTransactionIdRefused
  }

  func originalTransaction(_ id: String) throws -> ServedTransaction {
    guard id.isNumber else { throw APIError.invalidOriginalId }
    guard let served = try store.transaction(id: id), served.isOriginal else {
      throw APIError.originalNotFound
    }
    return served
  }

  /// The customer whose transaction id or app transaction id this is.
  func customer(_ id: String) throws -> String {
    guard id.isNumber else { throw APIError.invalidTransactionId }
    guard let name = try store.customer(anyId: id) else { throw APIError.transactionNotFound }
    return name
  }
}

extension String {
  fileprivate var isNumber: Bool {
    !isEmpty && utf8.allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
  }
}
