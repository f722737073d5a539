import Foundation
import ShopbellStore

/// Names the things that get mistaken for a receipt.
///
/// They are refused, not repaired: the program that produced one has a fault worth knowing of.
enum LookAlike {
  static func refuseOldReceipt(_ text: String) throws(VerificationFailure) {
    guard text.utf8.first == UInt8(ascii: "{"),
      Data(text.utf8).range(of: Data(#""purchase-info" ="#.utf8)) != nil
    else { return }
    throw VerificationFailure(
      .transactionReceipt,
      "this is an old per-transaction receipt (transactionReceipt, from before iOS 7); "
        + "send the app receipt or the transaction's JWS instead")
  }

  /// The likely story of text that did not read as a receipt.
  static func diagnose(_ text: String) -> VerificationFailure? {
    // Each guess reads the whole text, and a receipt with 200 purchases is about 100 KB.
    guard text.utf8.count <= 2 << 20 else { return nil }
    if isReceipt(String(decoding: text.utf8.map { $0 == 0x20 ? 0x2B : $0 }, as: UTF8.self)) {
      return VerificationFailure(
        .plusBecameSpace,
        "each + in this base64 was turned into a space, as happens in a URL or a form; "
          + "percent-encode the receipt or send it in JSON")
    }
    if text.utf8.contains(UInt8(ascii: "%")), text.removingPercentEncoding.map(isReceipt) == true {
      return VerificationFailure(
        .percentEncoded, "this receipt is still percent-encoded (%2B for +); decode that first")
    }
    guard let decoded = Data(pastedBase64: text) else { return nil }
    let inner = String(decoding: decoded, as: UTF8.self)
    if isReceipt(inner) || inner.hasPrefix("eyJ") {
      return VerificationFailure(
        .base64Twice, "this was encoded in base64 twice; decode it once, and encode it no further")
    }
    if Certificate(der: decoded) != nil {
      return VerificationFailure(
        .malformed, "this is a certificate; to trust it, pass it as --root")
    }
    do { try refuseOldReceipt(inner) } catch { return error }
    return nil
  }

  private static func isReceipt(_ base64: String) -> Bool {
    Data(pastedBase64: base64).flatMap { try? ReceiptContainer($0) } != nil
  }
}

extension VerificationFailure.Code {
  static let base64Twice: Self = Self(rawValue: "base64-twice")
  static let percentEncoded: Self = Self(rawValue: "percent-encoded")
  static let plusBecameSpace: Self = Self(rawValue: "plus-became-space")
  static let transactionReceipt: Self = Self(rawValue: "transaction-receipt")
}
