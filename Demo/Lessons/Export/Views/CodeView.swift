/// Swift code, highlighted, with its line numbers.
struct CodeView {
  /// As many lines as a projector shows in large type.
  private static let linesInPart: Int = 20
  private static let keywords: Set<Substring> = Set(
    """
    actor any as async await break case catch class continue default defer do else enum extension \
    false final for func guard if import in init is let nil nonisolated private protocol return \
    self Self some static struct switch throw throws true try var weak where while
    """.split(separator: " "))

  let lines: [CourseFile.Line]
  /// What a screen reader calls the listing.
  let name: String

  var markup: Markup {
    let margin = lines.filter { !$0.text.isEmpty }.map { Self.indent(of: $0.text) }.min() ?? 0
    let parts = Self.parts(of: lines[...]).map { part -> Markup in
      #"<div class="part">\#(part.map { Self.row($0, margin: margin) })</div>"#
    }
    return #"<div class="code" tabindex="0" role="group" aria-label="\#(name)">\#(parts)</div>"#
  }

  /// One line with its words in color. No comment or string of the course spans two lines.
  static func highlighted(_ line: String) -> Markup {
    let token =
      /(?<comment>\/\/.*)|(?<string>#".*?"#|"(?:\\\((?:[^()]|\([^()]*\))*\)|\\.|[^"])*")|[@.]?\w+|./
    let pieces = line.trimmingPrefix(while: \.isWhitespace).matches(of: token).map {
      match -> Markup in
      let kind =
        match.comment != nil ? "comment" : match.string != nil ? "string" : kind(ofWord: match.0)
      return kind.map { #"<span class="\#($0)">\#(match.0)</span>"# } ?? "\(match.0)"
    }
    return "\(pieces)"
  }

  private static func kind(ofWord word: Substring) -> String? {
    if keywords.contains(word) || word.hasPrefix("@") { return "keyword" }
    if word.first?.isNumber == true { return "number" }
    return word.first?.isUppercase == true ? "type" : nil
  }

  /// Halves the lines until each part fits a projector. It cuts between paragraphs, and inside a
  /// declaration only when there is no other place.
  private static func parts(of lines: ArraySlice<CourseFile.Line>) -> [ArraySlice<CourseFile.Line>]
  {
    // A slide gives an empty line half the height of another.
    let length = lines.count - lines.count(where: \.text.isEmpty) / 2
    let middle = lines.startIndex + lines.count / 2
    func cost(_ cut: Int) -> (Int, Int) { (indent(of: lines[cut].text), abs(cut - middle)) }
    // A slide with a line or two on it is not worth a cut.
    let cuts = lines.indices.dropFirst(4).dropLast(4).filter { lines[$0 - 1].text.isEmpty }
    guard length > linesInPart, let cut = cuts.min(by: { cost($0) < cost($1) }) else {
      return [lines]
    }
    return parts(of: lines[..<cut]) + parts(of: lines[cut...])
  }

  private static func indent(of text: String) -> Int { text.prefix { $0 == " " }.count }

  /// The style needs the indentation's width, to hang a line that wraps on a phone.
  private static func row(_ line: CourseFile.Line, margin: Int) -> Markup {
    let indent = max(0, indent(of: line.text) - margin)
    return """
      <div class="line" data-line="\(line.number)" style="--indent:\(indent)">\
      <code>\(String(repeating: " ", count: indent))\(highlighted(line.text))</code></div>

      """
  }
}
