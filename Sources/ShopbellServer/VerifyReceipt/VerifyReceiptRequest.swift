import Foundation
import ShopbellReceipts
import ShopbellStore

/// The body of a call to `verifyReceipt`.
struct VerifyReceiptRequest {
  let receipt: Data
  let password: String?
  let excludesOldTransactions: Bool

  init(_ body: Data) throws(ReceiptRefusal) {
    let json: JSONValue
    do {
      try InputLimits.check(byteCount: body.count)
      json = try PayloadJSON.decode(JSONValue.self, from: body, named: "the body")
    } catch {
      throw ReceiptRefusal(.malformed, error.reason)
    }
    guard let receipt = json["receipt-data"]?.string.flatMap({ Data(base64Encoded: $0) }) else {
      throw ReceiptRefusal(.malformed, "receipt-data takes a receipt in base64, on one line")
    }
    self.receipt = receipt
    // Clients write an empty password for none, and some put the flag in quotes.
    password = json["password"]?.string.flatMap { $0.isEmpty ? nil : $0 }
    excludesOldTransactions = [.bool(true), .string("true")].contains(
      json["exclude-old-transactions"])
  }
}
