import Foundation

extension String {
  /// Decodes a text file as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order
  /// mark. Returns nil if the bytes are not valid text.
  package init?(decodingTextFile data: Data) {
    let (encoding, unitSize) = Self.encoding(startingWith: Array(data.prefix(4)))
    // Foundation drops a last unit that is cut short.
    guard data.count.isMultiple(of: unitSize), var text = String(data: data, encoding: encoding)
    else { return nil }
    while text.unicodeScalars.first == "\u{FEFF}" { text.unicodeScalars.removeFirst() }
    self = text
  }

  /// Foundation's own detection needs a file, and misreads UTF-16 that has no mark. There, the
  /// zero bytes around a first ASCII character give the encoding away.
  private static func encoding(startingWith start: [UInt8]) -> (Encoding, unitSize: Int) {
    let isZero = start.map { $0 == 0 }
    if isZero.starts(with: [true, true]) { return (.utf32BigEndian, 4) }
    if start == [0xFF, 0xFE, 0, 0] || isZero == [false, true, true, true] {
      return (.utf32LittleEndian, 4)
    }
    if start.starts(with: [0xFE, 0xFF]) || isZero.starts(with: [true, false]) {
      return (.utf16BigEndian, 2)
    }
    if start.starts(with: [0xFF, 0xFE]) || isZero.starts(with: [false, true]) {
      return (.utf16LittleEndian, 2)
    }
    return (.utf8, 1)
  }
}
