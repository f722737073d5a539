/// Writes the few ASN.1 values that a receipt's payload is made of.
enum DER {
  static func value(_ tag: ASN1Tag, _ contents: some Collection<UInt8>) -> [UInt8] {
    let count = contents.count
    if count < 0x80 { return [tag.rawValue, UInt8(count)] + contents }
    let length = bytes(of: Int64(count)).drop { $0 == 0 }
    return [tag.rawValue, 0x80 + UInt8(length.count)] + length + contents
  }

  static func integer(_ number: Int64) -> [UInt8] {
    let bitsWithSign = 65 - (number < 0 ? ~number : number).leadingZeroBitCount
    return value(.integer, bytes(of: number).suffix((bitsWithSign + 7) / 8))
  }

  static func text(_ text: String) -> [UInt8] { value(.utf8String, text.utf8) }

  /// DER orders a set by its members' bytes.
  static func set(_ members: [[UInt8]]) -> [UInt8] {
    value(.set, Array(members.sorted { $0.lexicographicallyPrecedes($1) }.joined()))
  }

  private static func bytes(of number: Int64) -> [UInt8] {
    withUnsafeBytes(of: number.bigEndian, Array.init)
  }
}
