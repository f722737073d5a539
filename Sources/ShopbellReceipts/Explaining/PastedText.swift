import Foundation
import ShopbellStore

extension Data {
  /// A sequence with a long or indefinite length, which no text starts with.
  package var looksLikeDER: Bool {
    first == ASN1Tag.sequence.rawValue && (dropFirst().first ?? 0) >= 0x80
  }

  /// Reads base64 in either alphabet, wrapped or not, padded or not.
  init?(pastedBase64 text: String) {
    var characters = text.withoutWhitespace.utf8.map { byte in
      switch byte {
      case UInt8(ascii: "+"): UInt8(ascii: "-")
      case UInt8(ascii: "/"): UInt8(ascii: "_")
      default: byte
      }
    }
    while characters.last == UInt8(ascii: "=") { characters.removeLast() }
    guard let data = Base64URL.decode(characters[...]) else { return nil }
    self = data
  }
}

extension String {
  var withoutWhitespace: String {
    let bytes = [UInt8](utf8)
    guard bytes.allSatisfy({ $0 < 0x80 }) else {
      return String(unicodeScalars.filter { !$0.properties.isWhitespace })
    }
    return String(
      decoding: bytes.filter { $0 != 0x20 && !(0x09...0x0D).contains($0) }, as: UTF8.self)
  }
}
