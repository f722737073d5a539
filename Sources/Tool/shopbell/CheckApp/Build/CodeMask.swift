/// Blanks the comments and the string literals of Swift source, so that a search finds only code.
///
/// The result is ASCII, with one character for each byte of the source and the same line breaks.
struct CodeMask {
  private enum Context {
    case parentheses, lineComment, blockComment
    case string(closer: [UInt8], escape: [UInt8], isOneLine: Bool)
  }

  /// How many `#` may open a raw string.
  private static let hashLimit: Int = 16

  private var rest: ArraySlice<UInt8>
  private var mask: [UInt8] = []
  private var contexts: [Context] = []

  static func of(_ source: [UInt8]) -> String {
    var reader = CodeMask(rest: source[...])
    while !reader.rest.isEmpty { reader.step() }
    return String(decoding: reader.mask, as: UTF8.self)
  }

  private mutating func step() {
    switch contexts.last {
    case nil, .parentheses: stepInCode()
    case .lineComment:
      if isAt("\n") { contexts.removeLast() } else { blank(1) }
    case .blockComment:
      if isAt("/*") { return open(.blockComment, length: 2) }
      if isAt("*/") { close(length: 2) } else { blank(1) }
    case .string(let closer, let escape, let isOneLine):
      if rest.starts(with: closer) { return close(length: closer.count) }
      // A quote in a regular expression opens no string, so it must not hide more than its line.
      if isOneLine, isAt("\n") { return close(length: 1) }
      guard rest.starts(with: escape) else { return blank(1) }
      blank(escape.count)
      if isAt("(") { stepInCode() } else { blank(1) }
    }
  }

  private mutating func stepInCode() {
    if isAt("//") { return open(.lineComment, length: 2) }
    if isAt("/*") { return open(.blockComment, length: 2) }
    let hashes = rest.prefix(Self.hashLimit).prefix { $0 == UInt8(ascii: "#") }
    let afterHashes = rest.dropFirst(hashes.count)
    if afterHashes.first == UInt8(ascii: "\"") {
      let quotes = afterHashes.prefix(afterHashes.starts(with: "\"\"\"".utf8) ? 3 : 1)
      let string = Context.string(
        closer: Array(quotes + hashes), escape: Array("\\".utf8) + hashes,
        isOneLine: quotes.count == 1)
      return open(string, length: hashes.count + quotes.count)
    }
    if isAt("(") { contexts.append(.parentheses) }
    if isAt(")") { _ = contexts.popLast() }
    let byte = rest.removeFirst()
    mask.append(byte < 0x80 ? byte : UInt8(ascii: "_"))
  }

  private func isAt(_ text: String) -> Bool { rest.starts(with: text.utf8) }

  private mutating func open(_ context: Context, length: Int) {
    contexts.append(context)
    blank(length)
  }

  private mutating func close(length: Int) {
    contexts.removeLast()
    blank(length)
  }

  private mutating func blank(_ count: Int) {
    mask += rest.prefix(count).map { $0 == UInt8(ascii: "\n") ? $0 : UInt8(ascii: " ") }
    rest = rest.dropFirst(count)
  }
}
