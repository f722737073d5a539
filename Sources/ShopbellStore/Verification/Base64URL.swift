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
    let (alphabet, bytes) = (alphabet, [UInt8](data) + [0, 0])
    var text = [UInt8](repeating: 0, count: (data.count + 2) / 3 * 4)
    for group in 0..<text.count / 4 {
      let bits =
        Int(bytes[3 * group]) << 16 | Int(bytes[3 * group + 1]) << 8 | Int(bytes[3 * group + 2])
      for place in 0..<4 { text[4 * group + place] = alphabet[bits &>> (18 - 6 * place) & 63] }
    }
    text.removeLast(text.count - (data.count * 4 + 2) / 3)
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
