import Foundation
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
  /// White space, byte-order marks, and quotes both straight and curly.
  private static let wrapping = CharacterSet.whitespacesAndNewlines
    .union(CharacterSet(charactersIn: "\u{FEFF}\u{200B}\"'`\u{201C}\u{201D}\u{2018}\u{2019}"))

  private static let unrecognized = VerificationFailure(
    .malformed, "this is neither an app receipt (binary, base64 or PEM) nor a JWS")

  let content: Content
  /// What it is and how it was wrapped, in words.
  let form: String

  /// - Parameter data: A binary receipt, or text in UTF-8.
  init(_ data: Data) throws(VerificationFailure) {
    try InputLimits.check(byteCount: data.count)
    if data.looksLikeDER {
      (content, form) = (.receipt(try ReceiptContainer(data)), "an app receipt")
      return
    }
    guard var text = String(validating: data, as: UTF8.self) else { throw Self.unrecognized }
    text = Self.unwrapped(text)
    try LookAlike.refuseOldReceipt(text)
    var wrapper = ""
    if text.utf8.first == UInt8(ascii: "{") {
      let member = try Self.member(ofBody: text)
      (text, wrapper) = (member.value, ", under \"\(member.key)\" in JSON")
    } else {
      text = Self.unescaped(text)
    }
    if let body = PEM.bodies(in: text).first { (text, wrapper) = (body, ", in PEM\(wrapper)") }

    let compact = text.withoutWhitespace
    guard !compact.isEmpty else { throw VerificationFailure(.malformed, "the input is empty") }
    // A JWS starts with the base64 of `{`, and nearly always of `{"`.
    if compact.hasPrefix("eyJ")
      || compact.hasPrefix("e") && compact.utf8.contains(UInt8(ascii: "."))
    {
      (content, form) = (.jws(try CompactJWS(compact)), "a JWS\(wrapper)")
    } else {
      (content, form) = (.receipt(try Self.receipt(in: text)), "an app receipt in base64\(wrapper)")
    }
  }

  private static func unwrapped(_ text: String) -> String {
    let inner = text.trimmingCharacters(in: wrapping)
    // Trimming takes the backticks of a Markdown fence, but not the language after them.
    guard let language = ["json", "text"].first(where: inner.hasPrefix) else { return inner }
    return inner.dropFirst(language.count).trimmingCharacters(in: wrapping)
  }

  private static func member(
    ofBody text: String
  ) throws(VerificationFailure) -> (key: String, value: String) {
    let body = try PayloadJSON.decode(JSONValue.self, from: Data(text.utf8), named: "the input")
    for key in bodyKeys {
      if let value = body[key]?.string { return (key, value) }
    }
    throw VerificationFailure(
      .malformed,
      "this JSON holds no signed data; expected one of the keys " + bodyKeys.joined(separator: ", ")
    )
  }

  /// Text copied out of JSON or source code keeps its escapes.
  private static func unescaped(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "\\")) else { return text }
    return (try? JSONDecoder().decode(String.self, from: Data("\"\(text)\"".utf8))) ?? text
  }

  private static func receipt(in text: String) throws(VerificationFailure) -> ReceiptContainer {
    let damaged = VerificationFailure(
      .malformed,
      "this starts like an app receipt in base64, but is cut short or has stray characters")
    var failure = text.drop(while: \.isWhitespace).hasPrefix("MI") ? damaged : unrecognized
    if let data = Data(pastedBase64: text), data.looksLikeDER {
      do { return try ReceiptContainer(data) } catch { failure = error }
    }
    throw LookAlike.diagnose(text) ?? failure
  }
}
