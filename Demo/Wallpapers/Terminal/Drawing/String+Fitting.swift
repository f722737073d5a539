import TextKit

extension String {
  /// The text in at most `width` columns, ending in an ellipsis if some had to go.
  package func truncated(to width: Int) -> String {
    guard displayWidth > width else { return self }
    return width > 0 ? prefix(columns: width - 1) + "…" : ""
  }

  /// The text broken into lines of at most `width` columns, between words where it can be.
  package func wrapped(to width: Int) -> [String] {
    var lines: [String] = []
    var rest = self
    while width > 1, rest.displayWidth > width {
      let fitting = rest.prefix(columns: width + 1)
      let line =
        fitting.lastIndex(of: " ").map { String(fitting[..<$0]) } ?? rest.prefix(columns: width)
      lines.append(line)
      // A character that is wider than the line is dropped, or this would never end.
      rest = String(rest.dropFirst(Swift.max(line.count, 1)).drop { $0 == " " })
    }
    return lines + [rest]
  }

  private func prefix(columns: Int) -> String {
    var used = 0
    return String(
      prefix { character in
        used += character.displayWidth
        return used <= columns
      })
  }
}
