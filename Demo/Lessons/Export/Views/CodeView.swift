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
    let parts = parts.map { part -> Markup in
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

  /// Runs of whole paragraphs, each of which fits a projector.
  private var parts: [[CourseFile.Line]] {
    var paragraphs: [[CourseFile.Line]] = [[]]
    for line in lines {
      paragraphs[paragraphs.count - 1].append(line)
      if line.text.isEmpty { paragraphs.append([]) }
    }
    return paragraphs.reduce(into: []) { parts, paragraph in
      let length = paragraph.count(where: { !$0.text.isEmpty })
      if let last = parts.indices.last, parts[last].count + length <= Self.linesInPart {
        parts[last] += paragraph
      } else {
        parts.append(paragraph)
      }
    }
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
