import Foundation

extension String {
  /// Decodes a text file as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order
  /// mark. Returns nil if the bytes are not valid text.
  package init?(decodingTextFile data: Data) {
    let text: String? =
      switch Encoding.guess(from: Array(data.prefix(4))) {
      case .utf32LittleEndian: Self.decode(data, as: UTF32.self, bigEndian: false)
      case .utf32BigEndian: Self.decode(data, as: UTF32.self, bigEndian: true)
      case .utf16LittleEndian: Self.decode(data, as: UTF16.self, bigEndian: false)
      case .utf16BigEndian: Self.decode(data, as: UTF16.self, bigEndian: true)
      default: String(validating: data, as: UTF8.self)
      }
    guard var text else { return nil }
    while text.unicodeScalars.first == "\u{FEFF}" { text.unicodeScalars.removeFirst() }
    self = text
  }

  private static func decode<Codec: Unicode.Encoding>(
    _ data: Data, as codec: Codec.Type, bigEndian: Bool
  ) -> String? {
    let size = MemoryLayout<Codec.CodeUnit>.size
    guard data.count.isMultiple(of: size) else { return nil }
    let units: [Codec.CodeUnit] = data.withUnsafeBytes { bytes in
      stride(from: 0, to: bytes.count, by: size).map { offset in
        let unit = bytes.loadUnaligned(fromByteOffset: offset, as: Codec.CodeUnit.self)
        return bigEndian ? unit.bigEndian : unit.littleEndian
      }
    }
    return String(validating: units, as: codec)
  }
}

extension String.Encoding {
  /// Without a mark, the zero bytes around a first ASCII character give the encoding away.
  fileprivate static func guess(from start: [UInt8]) -> String.Encoding {
    if start.starts(with: [0xFF, 0xFE, 0, 0]) { return .utf32LittleEndian }
    if start.starts(with: [0xFF, 0xFE]) { return .utf16LittleEndian }
    if start.starts(with: [0xFE, 0xFF]) { return .utf16BigEndian }

    let isZero = start.map { $0 == 0 }
    if isZero.starts(with: [true, true]) { return .utf32BigEndian }
    if isZero == [false, true, true, true] { return .utf32LittleEndian }
    if isZero.starts(with: [true, false]) { return .utf16BigEndian }
    if isZero.starts(with: [false, true]) { return .utf16LittleEndian }
    return .utf8
  }
}
