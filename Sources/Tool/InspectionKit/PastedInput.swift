import Foundation
import ShopbellReceipts
import ShopbellStore

/// The signed data inside whatever someone saved or pasted.
struct PastedInput {
  enum Content {
    case receipt(ReceiptContainer)
    case jws(CompactJWS)
  }

  /// The keys under which Apple's requests and replies carry one piece of signed data.
  private static let bodyKeys: [String] = [
    "receipt-data", "signedPayload", "signedTransactionInfo", "signedRenewalInfo",
    "signedAppTransactionInfo", "latest_receipt",
  ]

  let content: Content
  /// What it is and how it was wrapped, in words.
  let form: String

  /// - Parameter data: A binary receipt, or text in UTF-8.
  init(_ data: Data) throws(VerificationFailure) {
    try InputLimits.check(byteCount: data.count)
    if data.looksLikeDER {
      do { content = .receipt(try ReceiptContainer(data)) } catch {
        throw InputMistakes.diagnose(binary: data) ?? error
      }
      form = "an app receipt"
      return
    }
    let (text, wrapper) = try Self.unwrap(PastedText(data))
    guard !text.bytes.isEmpty else { throw VerificationFailure(.malformed, "the input is empty") }
    // A JWS starts with the base64 of `{`, and nearly always of `{"`.
    if text.starts(with: "eyJ") || text.starts(with: "e") && text.contains(".") {
      (content, form) = (.jws(try Self.jws(in: text)), "a JWS\(wrapper)")
    } else {
      (content, form) = (.receipt(try Self.receipt(in: text)), "an app receipt in base64\(wrapper)")
    }
  }

  private static func unwrap(
    _ pasted: PastedText
  ) throws(VerificationFailure) -> (text: PastedText, wrapper: String) {
    var (text, wrapper) = (pasted.unwrapped, "")
    if let failure = InputMistakes.oldReceipt(text) { throw failure }
    text = (bodyKeys + ["unified_receipt"]).lazy.compactMap(text.value(after:)).first ?? text
    if !text.starts(with: "{") || text.starts(with: #"{\"#) { text = text.unescaped }
    if text.starts(with: "{") {
      let member = try member(ofBody: text)
      (text, wrapper) = (member.value, ", under \"\(member.key)\" in JSON")
    }
    guard let block = PEM.firstBlock(in: Data(text.bytes)) else { return (text, wrapper) }
    return (PastedText(block.body), ", in PEM\(wrapper)")
  }

  private static func member(
    ofBody text: PastedText
  ) throws(VerificationFailure) -> (key: String, value: PastedText) {
    let body = try PayloadJSON.decode(JSONValue.self, from: Data(text.bytes), named: "the input")
    // A version 1 notification can also have a latest_receipt at its top. This is the fuller one.
    if let value = body["unified_receipt"]?["latest_receipt"]?.string {
      return ("unified_receipt.latest_receipt", PastedText(Data(value.utf8)))
    }
    for key in bodyKeys {
      if let value = body[key]?.string { return (key, PastedText(Data(value.utf8))) }
    }
    throw InputMistakes.diagnose(body: body)
      ?? VerificationFailure(
        .malformed,
        "this JSON holds no signed data; expected a string under one of the keys "
          + bodyKeys.joined(separator: ", ") + ", unified_receipt.latest_receipt")
  }

  private static func jws(in text: PastedText) throws(VerificationFailure) -> CompactJWS {
    let characters = text.withoutSpaces
    guard characters.count(where: { $0 == UInt8(ascii: ".") }) < 4 else {
      throw VerificationFailure(
        .malformed, "this has too many dots for one JWS; if it is several, pass one at a time")
    }
    return try CompactJWS(String(decoding: characters, as: UTF8.self))
  }

  private static func receipt(in text: PastedText) throws(VerificationFailure) -> ReceiptContainer {
    var failure = VerificationFailure(
      .malformed, "this is neither an app receipt (binary, base64 or PEM) nor a JWS")
    // The base64 of a sequence with a long or indefinite length.
    if text.starts(with: "MI") {
      failure = VerificationFailure(
        .malformed,
        "this starts like an app receipt in base64, but is cut short or has stray characters")
      if let data = text.base64Decoded {
        do { return try ReceiptContainer(data) } catch { failure = error }
      }
    }
    throw InputMistakes.diagnose(text) ?? failure
  }
}

extension Data {
  /// A sequence with a long or indefinite length, which no text starts with.
  package var looksLikeDER: Bool {
    first == 0x30 && (dropFirst().first ?? 0) >= 0x80
  }
}
