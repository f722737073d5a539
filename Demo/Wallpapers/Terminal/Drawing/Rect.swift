/// A number of columns and rows.
package struct Size: Hashable, Sendable {
  package let width: Int
  package let height: Int

  package init(width: Int, height: Int) {
    self.width = max(width, 0)
    self.height = max(height, 0)
  }
}

/// A cell's column and row, counted from 0.
package struct Point: Hashable, Sendable {
  package let x: Int
  package let y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }

  var cursorMove: String { "\u{1B}[\(y + 1);\(x + 1)H" }
}

/// A block of cells. It may lie partly off the canvas.
package struct Rect: Hashable, Sendable {
  package let x: Int
  package let y: Int
  package let size: Size

  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    size = Size(width: width, height: height)
  }

  package var width: Int { size.width }
  package var height: Int { size.height }
  /// The first column past the right edge.
  package var maxX: Int { x + width }
  /// The first row past the bottom edge.
  package var maxY: Int { y + height }

  package func contains(_ point: Point) -> Bool {
    (x..<maxX).contains(point.x) && (y..<maxY).contains(point.y)
  }

  package func inset(x dx: Int, y dy: Int = 0) -> Rect {
    Rect(x: x + dx, y: y + dy, width: width - 2 * dx, height: height - 2 * dy)
  }

  /// One of this block's rows, counting from its top.
  package func row(_ index: Int) -> Rect {
    Rect(x: x, y: y + index, width: width, height: 1)
  }

  /// A block of at most this size in the middle of this one.
  package func centered(width: Int, height: Int) -> Rect {
    let (width, height) = (min(width, self.width), min(height, self.height))
    return Rect(
      x: x + (self.width - width) / 2, y: y + (self.height - height) / 2, width: width,
      height: height)
  }
}
