import ShopbellStore

/// The ASN.1 tags that a receipt uses.
enum ASN1Tag: UInt8 {
  case integer = 0x02
  case octets = 0x04
  case null = 0x05
  case objectId = 0x06
  case utf8String = 0x0C
  case ia5String = 0x16
  case octetPieces = 0x24
  case sequence = 0x30
  case set = 0x31
  case context0 = 0xA0
}

/// Reads ASN.1 values one after another, with definite lengths (Apple) or indefinite (Xcode).
struct BERReader {
  private(set) var rest: ArraySlice<UInt8>

  init(_ bytes: ArraySlice<UInt8>) { rest = bytes }

  var isAtEnd: Bool { rest.isEmpty }

  func isNext(_ tag: ASN1Tag) -> Bool { rest.first == tag.rawValue }

  /// The contents of the next value, which must have this tag.
  mutating func read(_ tag: ASN1Tag) throws(VerificationFailure) -> ArraySlice<UInt8> {
    guard isNext(tag) else { throw Self.damaged("\(tag) expected at byte \(rest.startIndex)") }
    let (contents, end) = try extent(at: rest.startIndex, depth: 1)
    defer { rest = rest[end...] }
    return rest[contents]
  }

  /// The next value with its tag and length.
  mutating func readWhole(_ tag: ASN1Tag) throws(VerificationFailure) -> ArraySlice<UInt8> {
    let before = rest
    _ = try read(tag)
    return before[..<rest.startIndex]
  }

  mutating func enter(_ tag: ASN1Tag) throws(VerificationFailure) -> BERReader {
    BERReader(try read(tag))
  }

  /// Enters the next value, which must also be the last.
  mutating func enterLast(_ tag: ASN1Tag) throws(VerificationFailure) -> BERReader {
    let inner = try enter(tag)
    try finish()
    return inner
  }

  mutating func readInteger() throws(VerificationFailure) -> Int64 {
    let bytes = try read(.integer)
    guard let first = bytes.first, bytes.count <= 8 else {
      throw Self.damaged("an integer has \(bytes.count) bytes")
    }
    return bytes.dropFirst().reduce(Int64(Int8(bitPattern: first))) { $0 << 8 | Int64($1) }
  }

  /// An octet string, joined if it came in pieces.
  mutating func readOctets() throws(VerificationFailure) -> ArraySlice<UInt8> {
    guard isNext(.octetPieces) else { return try read(.octets) }
    var pieces = try enter(.octetPieces)
    var joined: ArraySlice<UInt8> = []
    while !pieces.isAtEnd { joined += try pieces.read(.octets) }
    return joined
  }

  func finish() throws(VerificationFailure) {
    guard isAtEnd else { throw Self.damaged("extra bytes follow byte \(rest.startIndex)") }
  }

  static func damaged(_ detail: String) -> VerificationFailure {
    VerificationFailure(.malformed, "the receipt is damaged: \(detail)")
  }

  private static let cutShort = VerificationFailure(
    .malformed, "the receipt ends early: it was cut short, or a length in it is damaged")

  private func extent(
    at start: Int, depth: Int
  ) throws(VerificationFailure) -> (contents: Range<Int>, end: Int) {
    guard depth <= InputLimits.depth else { throw InputLimits.tooDeep }
    guard rest.endIndex - start >= 2 else { throw Self.cutShort }
    let (tag, lengthByte) = (rest[start], Int(rest[start + 1]))
    var cursor = start + 2

    if lengthByte == 0x80 {
      guard tag & 0x20 != 0 else { throw Self.damaged("a plain value has no length") }
      while rest.endIndex - cursor < 2 || rest[cursor] != 0 || rest[cursor + 1] != 0 {
        cursor = try extent(at: cursor, depth: depth + 1).end
      }
      return ((start + 2)..<cursor, cursor + 2)
    }

    var length = UInt64(lengthByte)
    if lengthByte > 0x80 {
      let width = lengthByte - 0x80
      guard width <= 4, width <= rest.endIndex - cursor else { throw Self.cutShort }
      length = rest[cursor..<(cursor + width)].reduce(0) { $0 << 8 | UInt64($1) }
      cursor += width
      // BER allows it, but OpenSSL does not.
      guard length > 0 else { throw Self.damaged("an empty value has a long length") }
    }
    guard length <= rest.endIndex - cursor else { throw Self.cutShort }
    return (cursor..<(cursor + Int(length)), cursor + Int(length))
  }
}
