import Foundation
import ShopbellStore

/// Text without what editors, chats and debuggers add to it.
///
/// It is kept as bytes, because `String` takes seconds over megabytes of combining marks.
struct PastedText {
  private static let space: UInt8 = UInt8(ascii: " ")

  /// Spaces are kept, because each may once have been a `+`. Other white space is gone.
  let bytes: ArraySlice<UInt8>

  private init(bytes: ArraySlice<UInt8>) { self.bytes = bytes }

  init(_ utf8: Data) {
    var (text, read, written) = ([UInt8](utf8), 0, 0)
    let end = text.count
    while read < end {
      var (byte, width) = (text[read], 1)
      if byte >= 0xC2, read + 1 < end {
        (byte, width) = Self.plain(byte, text[read + 1], read + 2 < end ? text[read + 2] : 0)
      }
      read += width
      if byte >= 0x09, byte <= 0x0D { continue }
      text[written] = byte
      written += 1
    }
    bytes = text[..<written]
  }

  /// The ASCII for a Unicode space or a curly quote, and how many bytes it replaces.
  private static func plain(_ first: UInt8, _ second: UInt8, _ third: UInt8) -> (UInt8, Int) {
    let newline: UInt8 = 0x0A
    switch (first, second, third) {
    case (0xC2, 0x85, _), (0xC2, 0xA0, _): return (newline, 2)
    case (0xE2, 0x80, 0x80...0x8B), (0xE2, 0x80, 0xA8...0xA9), (0xE2, 0x80, 0xAF),
      (0xE2, 0x81, 0x9F...0xA0), (0xE3, 0x80, 0x80), (0xEF, 0xBB, 0xBF):
      return (newline, 3)
    case (0xE2, 0x80, 0x98...0x9D): return (UInt8(ascii: "'"), 3)
    default: return (first, 1)
    }
  }

  func starts(with ascii: String) -> Bool {
    bytes.drop { $0 == Self.space }.starts(with: ascii.utf8)
  }

  func contains(_ ascii: String) -> Bool { Data(bytes).range(of: Data(ascii.utf8)) != nil }

  /// Without quotes, a Markdown fence, a printed optional's wrapping, or a trailing comma.
  var unwrapped: PastedText {
    let inner = trimmed
    let label = ["json", "text", "Optional(", "Bearer "].first(where: inner.starts)
    return PastedText(bytes: inner.bytes.dropFirst(label?.utf8.count ?? 0)).trimmed
  }

  /// The value in `key": "value` from JSON, or in `key=value&other=` from a form.
  func value(after key: String) -> PastedText? {
    guard bytes.starts(with: key.utf8) else { return nil }
    let rest = bytes.dropFirst(key.utf8.count).drop(while: Array(#""': ="#.utf8).contains)
    return PastedText(bytes: rest.prefix { $0 != UInt8(ascii: "&") })
  }

  /// Text copied out of JSON or source code keeps its escapes.
  var unescaped: PastedText {
    let quote = Data(#"""#.utf8)
    guard contains(#"\"#),
      let text = try? JSONDecoder().decode(String.self, from: quote + Data(bytes) + quote)
    else { return self }
    return PastedText(Data(text.utf8))
  }

  var withoutSpaces: ArraySlice<UInt8> {
    contains(" ") ? bytes.filter { $0 != Self.space }[...] : bytes
  }

  var withPlusForSpace: PastedText {
    PastedText(bytes: bytes.map { $0 == Self.space ? UInt8(ascii: "+") : $0 }[...])
  }

  /// Reads base64 in either alphabet, padded or not.
  var base64Decoded: Data? {
    var characters = withoutSpaces.map { byte in
      switch byte {
      case UInt8(ascii: "+"): UInt8(ascii: "-")
      case UInt8(ascii: "/"): UInt8(ascii: "_")
      default: byte
      }
    }
    while characters.last == UInt8(ascii: "=") { characters.removeLast() }
    return Base64URL.decode(characters[...])
  }

  private var trimmed: PastedText {
    var isWrapping = [Bool](repeating: false, count: 256)
    for byte in #" "'`),;"#.utf8 { isWrapping[Int(byte)] = true }
    var (start, end) = (bytes.startIndex, bytes.endIndex)
    while start < end, isWrapping[Int(bytes[start])] { start += 1 }
    while start < end, isWrapping[Int(bytes[end - 1])] { end -= 1 }
    return PastedText(bytes: bytes[start..<end])
  }
}
