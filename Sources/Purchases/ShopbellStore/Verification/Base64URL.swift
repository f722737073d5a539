import Foundation

/// The unpadded, URL-safe base64 of a JWS, by way of Foundation's standard base64.
///
/// Foundation's own options for it only encode, and need a newer system than iOS 18.
package enum Base64URL {
  private static let padding: UInt8 = UInt8(ascii: "=")

  package static func encode(_ data: Data) -> String {
    var text = [UInt8](data.base64EncodedData())
    while text.last == padding { text.removeLast() }
    swapAlphabets(in: &text)
    return String(decoding: text, as: UTF8.self)
  }

  /// Accepts exactly one spelling of any bytes, so that a changed signature never verifies.
  package static func decode(_ text: ArraySlice<UInt8>) -> Data? {
    var standard = Array(text)
    swapAlphabets(in: &standard)
    standard += repeatElement(padding, count: -text.count & 3)
    // Foundation ignores spare bits in the last character, and padding that is not needed.
    guard let data = Data(base64Encoded: Data(standard)), data.count == text.count * 3 / 4,
      encode(data.suffix(data.count % 3)).utf8.elementsEqual(text.suffix(text.count % 4))
    else { return nil }
    return data
  }

  /// Swapping both ways turns a stray `+` or `/` into a character that Foundation refuses.
  private static func swapAlphabets(in text: inout [UInt8]) {
    let (plus, minus) = (UInt8(ascii: "+"), UInt8(ascii: "-"))
    let (slash, underscore) = (UInt8(ascii: "/"), UInt8(ascii: "_"))
    for index in text.indices {
      let byte = text[index]
      text[index] ^= byte == plus || byte == minus ? plus ^ minus : 0
      text[index] ^= byte == slash || byte == underscore ? slash ^ underscore : 0
    }
  }
}
