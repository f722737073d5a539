import Foundation

/// The three parts of `header.payload.signature`, each decoded only when it is asked for.
package struct CompactJWS: Sendable {
  private static let dot = UInt8(ascii: ".")
  private static let unsignedHeader = Base64URL.encode(Data(#"{"alg":"none"}"#.utf8))

  private let bytes: [UInt8]
  private let firstDot: Int
  private let lastDot: Int

  package init(_ text: String) throws(VerificationFailure) {
    try InputLimits.check(byteCount: text.utf8.count)
    bytes = Array(text.utf8)
    // From the end, because the header is most of the text. A third dot fails as base64url.
    guard let last = bytes.lastIndex(of: Self.dot),
      let first = bytes[..<last].lastIndex(of: Self.dot)
    else {
      throw VerificationFailure(
        .malformed, "a JWS has three parts joined by dots, and this has fewer; is it cut short?")
    }
    (firstDot, lastDot) = (first, last)
  }

  /// The header as it was sent, still in base64url.
  package var encodedHeader: ArraySlice<UInt8> { bytes[..<firstDot] }
  /// The bytes that the signature covers.
  package var signingInput: ArraySlice<UInt8> { bytes[..<lastDot] }

  package func header() throws(VerificationFailure) -> Data { try decode(encodedHeader, "header") }

  package func payload() throws(VerificationFailure) -> Data {
    try decode(bytes[(firstDot + 1)..<lastDot], "payload")
  }

  package func signature() throws(VerificationFailure) -> Data {
    try decode(bytes[(lastDot + 1)...], "signature")
  }

  private func decode(_ part: ArraySlice<UInt8>, _ name: String) throws(VerificationFailure) -> Data
  {
    guard let data = Base64URL.decode(part) else {
      let isWrapped = part.contains { $0 <= UInt8(ascii: " ") || $0 == UInt8(ascii: "\"") }
      let cause = isWrapped ? "remove its white space and quotes" : "it was changed or cut short"
      throw VerificationFailure(.malformed, "the JWS's \(name) is not base64url; \(cause)")
    }
    return data
  }

  static func unsigned(payload: Data) -> String {
    "\(unsignedHeader).\(Base64URL.encode(payload))."
  }

  static func isUnsigned(_ jws: String) -> Bool {
    jws.utf8.last == dot && jws.utf8.starts(with: "\(unsignedHeader).".utf8)
  }

  /// Swaps the signature for one of the right length that no key made.
  static func breakingSignature(of jws: String) -> String {
    let signed = jws.utf8.lastIndex(of: dot).map { jws[..<$0] } ?? jws[...]
    return "\(signed).\(Base64URL.encode(Data(repeating: 0x5A, count: 64)))"
  }
}
