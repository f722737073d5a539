import TextKit

/// One place on the screen.
package struct Cell: Equatable, Sendable {
  /// The piece of an image that one cell shows.
  struct Share: Equatable {
    let image: Image
    let position: Point
  }

  /// Nil in the second column of a wide character.
  package var character: Character?
  package var style: Style
  var share: Share?
}

/// A grid of cells to draw on. Whatever falls outside it is cut off.
package struct Canvas: Equatable, Sendable {
  package enum Alignment {
    case left, center, right
  }

  package let size: Size
  private(set) var cells: [Cell]

  package init(size: Size, style: Style) {
    self.init(
      size: size,
      cells: Array(repeating: Cell(character: " ", style: style), count: size.width * size.height))
  }

  init(size: Size, cells: [Cell]) {
    self.size = size
    self.cells = cells
  }

  package var bounds: Rect { Rect(width: size.width, height: size.height) }

  package subscript(x: Int, y: Int) -> Cell { cells[y * size.width + x] }

  package mutating func fill(_ rect: Rect, with character: Character = " ", style: Style) {
    for y in rect.y..<rect.maxY {
      for x in rect.x..<rect.maxX { put(Cell(character: character, style: style), x, y) }
    }
  }

  /// Writes on the first row of `rect`. Control codes are spelled out, never sent.
  package mutating func write(
    _ text: String, in rect: Rect, style: Style, aligned: Alignment = .left
  ) {
    let text = text.terminalSafe.truncated(to: rect.width)
    var x =
      switch aligned {
      case .left: rect.x
      case .center: rect.x + (rect.width - text.displayWidth) / 2
      case .right: rect.maxX - text.displayWidth
      }
    for character in text {
      for part in 0..<character.displayWidth {
        put(Cell(character: part == 0 ? character : nil, style: style), x, rect.y)
        x += 1
      }
    }
  }

  /// Copies another canvas to the top left corner of `rect`.
  package mutating func draw(_ other: Canvas, at rect: Rect) {
    for y in 0..<other.size.height {
      for x in 0..<other.size.width { put(other[x, y], rect.x + x, rect.y + y) }
    }
  }

  /// Draws a box with round corners, and blanks its inside.
  package mutating func box(_ rect: Rect, style: Style) {
    guard rect.width >= 2, rect.height >= 2 else { return }
    let rule = String(repeating: "─", count: rect.width - 2)
    fill(rect, with: "│", style: style)
    fill(rect.inset(x: 1), style: style)
    write("╭\(rule)╮", in: rect, style: style)
    write("╰\(rule)╯", in: rect.row(rect.height - 1), style: style)
  }

  private mutating func put(_ cell: Cell, _ x: Int, _ y: Int) {
    guard x >= 0, x < size.width, y >= 0, y < size.height else { return }
    let index = y * size.width + x
    // Half of a wide character cannot be shown, so covering one half blanks the other.
    if cell.character != nil, x > 0, cells[index].character == nil {
      cells[index - 1].character = " "
    }
    if x + 1 < size.width, cells[index + 1].character == nil { cells[index + 1].character = " " }
    cells[index] = cell
  }
}
