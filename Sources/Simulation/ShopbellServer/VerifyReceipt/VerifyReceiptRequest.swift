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
    guard let text = json["receipt-data"]?.string else {
      throw ReceiptRefusal(.malformed, "the body needs the key receipt-data, with a string")
    }
    receipt = try Self.receipt(from: text)
    // Clients write an empty password for none, and some put the flag in quotes.
    password = json["password"]?.string.flatMap { $0.isEmpty ? nil : $0 }
    excludesOldTransactions = [.bool(true), .string("true")].contains(
      json["exclude-old-transactions"])
  }

  /// Decodes a receipt, and names the usual ways to send something else.
  private static func receipt(from text: String) throws(ReceiptRefusal) -> Data {
    if text.hasPrefix("eyJ"), text.contains(".") {
      throw ReceiptRefusal(.malformed, "receipt-data is a JWS, and takes the app's receipt file")
    }
    guard let data = Data(base64Encoded: text) else {
      let cause =
        text.contains(" ")
        ? "receipt-data has a space, which is what URL decoding makes of base64's +"
        : "receipt-data takes a receipt in base64, on one line"
      throw ReceiptRefusal(.malformed, cause)
    }
    guard data.first != UInt8(ascii: "{") else {
      throw ReceiptRefusal(
        .malformed,
        "the receipt is unsigned JSON, as from a store with no signer; "
          + "make the StoreKitSession on a device of this server's simulator")
    }
    return data
  }
}
