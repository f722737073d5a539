import Foundation

/// Swift source to search and edit. Patterns see only its code, and edits keep its line numbers.
struct SwiftText {
  /// What a pattern found.
  struct Match {
    fileprivate let range: Range<Int>
    /// The text of each of the pattern's groups, which is empty if the group took no part.
    let groups: [String]

    func isInside(_ other: Match) -> Bool { other.range.contains(range.lowerBound) }
  }

  /// The attributes and modifiers that may lead a declaration, from the start of its line.
  static let declarationStart: String =
    #"^[ \t]*(?:(?:@\w+(?:\([^()]*\))?|open|public|package|internal|fileprivate|private|final"#
    + #"|static|nonisolated)\s+){0,12}"#

  private let bytes: [UInt8]
  /// The text with its comments and string literals blanked.
  let code: String

  var text: String { String(decoding: bytes, as: UTF8.self) }

  init(_ text: String) {
    // The compiler allows a byte order mark only at the very start, where a copy has its location.
    self.init(bytes: Array(text.trimmingPrefix("\u{FEFF}").utf8))
  }

  private init(bytes: [UInt8]) { (self.bytes, code) = (bytes, CodeMask.of(bytes)) }

  func contains(_ pattern: String) -> Bool { !matches(of: pattern).isEmpty }

  func matches(of pattern: String) -> [Match] {
    guard let regex = try? NSRegularExpression(pattern: pattern, options: .anchorsMatchLines)
    else { preconditionFailure("\(pattern) is not a regular expression") }
    return regex.matches(in: code, range: NSRange(0..<bytes.count)).map { found in
      let ranges = (0..<found.numberOfRanges).map { Range(found.range(at: $0)) ?? 0..<0 }
      let groups = ranges.dropFirst().map { String(decoding: bytes[$0], as: UTF8.self) }
      return Match(range: ranges[0], groups: groups)
    }
  }

  /// The outermost declarations whose words before the opening brace match, each with its body.
  func declarations(headed head: String) -> [Match] {
    var end = 0
    return matches(of: "\(Self.declarationStart)(?:\(head))[^{}]*\\{").compactMap { match in
      guard match.range.lowerBound >= end else { return nil }
      end = endOfBody(from: match.range.upperBound) ?? .max
      return end == .max ? nil : Match(range: match.range.lowerBound..<end, groups: match.groups)
    }
  }

  func replacing(_ pattern: String, with replacement: (_ groups: [String]) -> String) -> SwiftText {
    replacing(matches(of: pattern), with: replacement)
  }

  func replacing(_ matches: [Match], with replacement: (_ groups: [String]) -> String) -> SwiftText
  {
    guard !matches.isEmpty else { return self }
    let newline = UInt8(ascii: "\n")
    var (edited, end) = ([UInt8](), 0)
    for match in matches {
      let new = replacement(match.groups).utf8
      let lostLines = bytes[match.range].filter { $0 == newline }
        .dropFirst(new.count { $0 == newline })
      edited += bytes[end..<match.range.lowerBound] + new + lostLines
      end = match.range.upperBound
    }
    return SwiftText(bytes: edited + bytes[end...])
  }

  func removing(_ matches: [Match]) -> SwiftText { replacing(matches) { _ in "" } }

  private func endOfBody(from start: Int) -> Int? {
    var depth = 1
    for (offset, byte) in code.utf8.dropFirst(start).enumerated() {
      if byte == UInt8(ascii: "{") { depth += 1 }
      if byte == UInt8(ascii: "}") { depth -= 1 }
      if depth == 0 { return start + offset + 1 }
    }
    return nil
  }
}
