import Foundation
import ShopbellSimulator
import ShopbellStore

/// The endpoints about one transaction, and the ways to find it.
extension ServerAPI {
  func transactionInfo(_ call: Call) throws -> HTTPResponse {
    .json(
      text: Data(member: "signedTransactionInfo", jws: desk.signed(try transaction(call.id)).jws))
  }

  func appTransactionInfo(_ call: Call) throws -> HTTPResponse {
    .json(["signedAppTransactionInfo": try desk.appTransaction(of: customer(call.id))])
  }

  func finish(_ call: Call) throws -> HTTPResponse {
    let filed = try transaction(call.id)
    if !filed.isFinished { try desk.finish(filed) }
    return HTTPResponse()
  }

  func setAppAccountToken(_ call: Call) throws -> HTTPResponse {
    let token = try Fields(call.request).value("appAccountToken", 4_000_183, takes: "a UUID") {
      $0.string.flatMap(UUID.init(uuidString:))
    }
    let filed = try transaction(call.id, ifMissing: .originalNotFound)
    guard !filed.isShared else { throw APIError.familyTransaction }
    guard filed.isOriginal else {
      throw APIError(4_000_187, "The original transaction is \(filed.info.originalTransactionId).")
    }
    try desk.simulator.perform(
      .setToken(filed.customer, filed.info.productId, to: token, which: .id(call.id)))
    return HTTPResponse()
  }

  func lookUpOrder(_ call: Call) throws -> HTTPResponse {
    guard let filed = try desk.transaction(orderId: call.id) else { return .json(["status": 1]) }
    return .json(["status": 0, "signedTransactions": [desk.signed(filed)]])
  }

  func transaction(_ id: String, ifMissing missing: APIError = .transactionNotFound) throws
    -> FiledTransaction
  {
    guard id.isNumber else { throw APIError.invalidTransactionId }
    if let filed = try desk.transaction(id: id) { return filed }
    throw try desk.customer(anyId: id) == nil ? missing : APIError.appTransactionIdRefused
  }

  func originalTransaction(_ id: String) throws -> FiledTransaction {
    guard id.isNumber else { throw APIError.invalidOriginalId }
    guard let filed = try desk.transaction(id: id), filed.isOriginal else {
      throw APIError.originalNotFound
    }
    return filed
  }

  /// The customer whose transaction id or app transaction id this is.
  func customer(_ id: String) throws -> String {
    guard id.isNumber else { throw APIError.invalidTransactionId }
    guard let name = try desk.customer(anyId: id) else { throw APIError.transactionNotFound }
    return name
  }
}

extension FiledTransaction {
  var isShared: Bool { info.inAppOwnershipType == .familyShared }
  var isOriginal: Bool { info.transactionId == info.originalTransactionId }
}

extension String {
  fileprivate var isNumber: Bool {
    !isEmpty && utf8.allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
  }
}
