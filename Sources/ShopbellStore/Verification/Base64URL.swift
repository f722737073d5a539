import Foundation

/// The unpadded, URL-safe base64 of a JWS.
///
/// Foundation's decoder ignores spare bits in the last character, so with it a changed signature
/// could still verify. This one accepts exactly one spelling of any bytes.
package enum Base64URL {
  private static let alphabet: [UInt8] = Array(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)
  private static let invalid: UInt8 = 0xFF
  private static let values: [UInt8] = (0...255).map { byte in
    alphabet.firstIndex(of: byte).map(UInt8.init) ?? invalid
  }

  package static func encode(_ data: Data) -> String {
    var text = [UInt8](data.base64EncodedData())
    while text.last == UInt8(ascii: "=") { text.removeLast() }
    for index in text.indices {
      if text[index] == UInt8(ascii: "+") { text[index] = UInt8(ascii: "-") }
      if text[index] == UInt8(ascii: "/") { text[index] = UInt8(ascii: "_") }
    }
    return String(decoding: text, as: UTF8.self)
  }

  package static func decode(_ text: ArraySlice<UInt8>) -> Data? {
    let values = values
    var bytes = [UInt8](repeating: 0, count: text.count * 3 / 4)
    var (written, pending, pendingBits) = (0, 0, 0)
    for character in text {
      let value = values[Int(character)]
      guard value != invalid else { return nil }
      pending = pending << 6 | Int(value)
      pendingBits += 6
      if pendingBits >= 8 {
        pendingBits -= 8
        bytes[written] = UInt8(truncatingIfNeeded: pending &>> pendingBits)
        written += 1
        pending &= 1 &<< pendingBits - 1
      }
    }
    return pending == 0 && pendingBits < 6 ? Data(bytes) : nil
  }
}
