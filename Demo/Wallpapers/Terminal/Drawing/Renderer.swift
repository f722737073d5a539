/// Turns canvases into escape sequences, sending only the cells that changed.
package struct Renderer {
  private let depth: ColorDepth
  private var shown: Canvas?

  package init(depth: ColorDepth) {
    self.depth = depth
  }

  /// Makes the next frame a whole one.
  package mutating func invalidate() { shown = nil }

  package mutating func frame(for canvas: Canvas) -> String {
    let previous = shown?.size == canvas.size ? shown : nil
    shown = canvas
    var output = ""
    var style: Style?
    for y in 0..<canvas.size.height {
      var cursor: Int?
      for x in 0..<canvas.size.width {
        let cell = canvas[x, y]
        guard let character = cell.character, cell != previous?[x, y] else { continue }
        // Terminals disagree about wide characters, so the cursor is placed anew after each.
        if cursor != x { output += "\u{1B}[\(y + 1);\(x + 1)H" }
        if style != cell.style { output += sequence(for: cell.style, after: style) }
        output.append(character)
        (cursor, style) = (x + 1, cell.style)
      }
    }
    // Terminals that know these brackets show the frame all at once.
    return output.isEmpty ? "" : "\u{1B}[?2026h\(output)\u{1B}[?2026l"
  }

  /// The canvas as lines to print among other text, with no cursor movement.
  package func lines(for canvas: Canvas) -> [String] {
    (0..<canvas.size.height).map { y in
      let cells = (0..<canvas.size.width).map { canvas[$0, y] }
      return cells.map {
        sequence(for: $0.style, after: nil) + ($0.character.map(String.init) ?? "")
      }
      .joined() + "\u{1B}[0m"
    }
  }

  private func sequence(for style: Style, after old: Style?) -> String {
    let weight = style.isBold ? "0;1" : "0"
    guard depth != .monochrome else {
      let isSame = old?.isBold == style.isBold && old?.isHighlighted == style.isHighlighted
      return isSame ? "" : "\u{1B}[\(weight)\(style.isHighlighted ? ";7" : "")m"
    }
    return "\u{1B}[\(weight);38;\(code(for: style.foreground));48;\(code(for: style.background))m"
  }

  private func code(for color: Color) -> String {
    depth == .full ? "2;\(color.red);\(color.green);\(color.blue)" : "5;\(color.xtermIndex)"
  }
}
