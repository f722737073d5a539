/// Turns canvases into escape sequences, sending only the cells that changed.
package struct Renderer {
  private let depth: ColorDepth
  private var shown: Canvas?
  private var kitty: Kitty = Kitty()

  package init(depth: ColorDepth) {
    self.depth = depth
  }

  /// Makes the next frame a whole one.
  package mutating func invalidate() { shown = nil }

  package mutating func frame(for canvas: Canvas) -> String {
    let previous = shown?.size == canvas.size ? shown : nil
    shown = canvas
    // A resize or a suspension can move or drop the terminal's images, so those start afresh too.
    var output = previous == nil ? kitty.show([]) : ""
    output += text(of: canvas, changedSince: previous)
    output += kitty.show(canvas.imageParts())
    for part in canvas.imageParts(changedSince: previous) {
      guard case .indexed(let pixels) = part.image.content else { continue }
      output += part.place.cursorMove + Sixel.sequence(for: pixels, in: part.pixels)
    }
    // Terminals that know these brackets show the frame all at once. The cursor rests at the top,
    // or xterm would scroll the shell's screen away when the window shrinks.
    return output.isEmpty ? "" : "\u{1B}[?2026h\(output)\u{1B}[H\u{1B}[?2026l"
  }

  /// Pictures of one size to print among other text, with a column between them.
  package func inline(sideBySide pictures: [Canvas]) -> String {
    guard let size = pictures.first?.size else { return "" }
    let images = pictures.enumerated().flatMap { index, picture in
      picture.imageParts().map { part in
        let column = index * (size.width + 1) + part.place.x + 1
        let move = "\u{1B}7\u{1B}[\(size.height - part.place.y)A\u{1B}[\(column)G"
        return switch part.image.content {
        case .png(let png): move + Kitty.inline(png, part) + "\u{1B}8"
        case .indexed(let pixels): move + Sixel.sequence(for: pixels, in: part.pixels) + "\u{1B}8"
        }
      }
    }
    guard !images.isEmpty else {
      return (0..<size.height).map { y in pictures.map { line(y, of: $0) + " " }.joined() + "\n" }
        .joined()
    }
    // Room is made first, because terminals disagree about where a picture leaves the cursor.
    return String(repeating: "\n", count: size.height) + images.joined()
  }

  private func text(of canvas: Canvas, changedSince previous: Canvas?) -> String {
    var output = ""
    var style: Style?
    for y in 0..<canvas.size.height {
      var cursor: Int?
      for x in 0..<canvas.size.width {
        let cell = canvas[x, y]
        guard let character = cell.character, cell != previous?[x, y] else { continue }
        // Terminals disagree about wide characters, so the cursor is placed anew after each.
        if cursor != x { output += Point(x: x, y: y).cursorMove }
        if style != cell.style { output += sequence(for: cell.style, after: style) }
        output.append(character)
        (cursor, style) = (x + 1, cell.style)
      }
    }
    return output
  }

  private func line(_ y: Int, of canvas: Canvas) -> String {
    (0..<canvas.size.width).map { canvas[$0, y] }
      .map { sequence(for: $0.style, after: nil) + ($0.character.map(String.init) ?? "") }
      .joined() + "\u{1B}[0m"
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
