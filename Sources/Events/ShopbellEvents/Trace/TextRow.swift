/// A line of text that can be written over at any column.
struct TextRow {
  private var cells: [Character] = []

  var count: Int { cells.count }

  /// The line without its trailing spaces.
  var text: String { String(cells.reversed().drop { $0 == " " }.reversed()) }

  mutating func write(_ text: String, at column: Int) {
    let end = column + text.count
    cells += repeatElement(" ", count: max(0, end - cells.count))
    cells.replaceSubrange(column..<end, with: text)
  }

  /// Breaks text into lines of at most `width` characters, at spaces where there are any.
  static func wrap(_ text: String, to width: Int) -> [String] {
    var lines: [String] = []
    var rest = text[...]
    while rest.prefix(width + 1).count > width {
      let space = rest.prefix(width + 1).dropFirst().lastIndex(of: " ")
      let line = space.map { rest[..<$0] } ?? rest.prefix(width)
      lines.append(String(line))
      rest = rest[line.endIndex...].drop { $0 == " " }
    }
    return lines + [String(rest)]
  }
}
