import Foundation
import ShopbellReceipts
import ShopbellStore

/// Names the things that get mistaken for a receipt.
///
/// They are refused, not repaired: the program that produced one has a fault worth knowing of.
enum InputMistakes {
  /// Each guess reads the whole input, and a receipt with 200 purchases is about 100 KB.
  private static let largest: Int = 2 << 20

  static func oldReceipt(_ text: PastedText) -> VerificationFailure? {
    guard text.starts(with: "{"), text.contains(#""purchase-info" ="#)
    else { return nil }
    return VerificationFailure(
      .transactionReceipt,
      "this is an old per-transaction receipt (transactionReceipt, from before iOS 7); "
        + "send the app receipt or the transaction's JWS instead")
  }

  /// The likely story of text that did not read as a receipt.
  static func diagnose(_ text: PastedText) -> VerificationFailure? {
    guard text.bytes.count <= largest else { return nil }
    if isReceipt(text.withPlusForSpace) {
      return VerificationFailure(
        .plusBecameSpace,
        "each + in this base64 was turned into a space, as happens in a URL or a form; "
          + "percent-encode the receipt or send it in JSON")
    }
    if let plain = String(decoding: text.bytes, as: UTF8.self).removingPercentEncoding,
      isReceipt(PastedText(Data(plain.utf8)))
    {
      return VerificationFailure(
        .percentEncoded, "this receipt is still percent-encoded (%2B for +); decode that first")
    }
    if ["308", "<308", "30 8", "0x308"].contains(where: text.starts) {
      return VerificationFailure(
        .malformed, "this looks like a receipt in hex; pass its bytes (xxd -r -p) or their base64")
    }
    guard let decoded = text.base64Decoded else { return nil }
    let inner = PastedText(decoded)
    if isReceipt(inner) || inner.starts(with: "eyJ") {
      return VerificationFailure(
        .base64Twice, "this was encoded in base64 twice; decode it once, and encode it no further")
    }
    return diagnose(binary: decoded) ?? oldReceipt(inner)
  }

  static func diagnose(binary data: Data) -> VerificationFailure? {
    guard data.count <= largest, Certificate(der: data) != nil else { return nil }
    return VerificationFailure(.malformed, "this is a certificate; to trust it, pass it as --root")
  }

  /// The likely story of JSON that has none of the keys for signed data.
  static func diagnose(body: JSONValue) -> VerificationFailure? {
    if body["signedTransactions"] != nil {
      return VerificationFailure(
        .malformed, "this JSON holds a list; pass each of its signedTransactions on its own")
    }
    guard case .object(let members) = body, PayloadKind(keys: members.keys) != nil else {
      return nil
    }
    return VerificationFailure(
      .malformed, "this is a decoded payload, which has no signature; pass the JWS it came from")
  }

  private static func isReceipt(_ base64: PastedText) -> Bool {
    base64.base64Decoded.flatMap { try? ReceiptContainer($0) } != nil
  }
}

extension VerificationFailure.Code {
  static let base64Twice: Self = Self(rawValue: "base64-twice")
  static let percentEncoded: Self = Self(rawValue: "percent-encoded")
  static let plusBecameSpace: Self = Self(rawValue: "plus-became-space")
  static let transactionReceipt: Self = Self(rawValue: "transaction-receipt")
}
