extension Canvas {
  /// The pixels that one cell stands for. A cell is about twice as tall as it is wide.
  package static let pixelsPerCell: Size = Size(width: 4, height: 8)

  /// A block character, and the pixels of a cell that it covers.
  private typealias Block = (character: Character, area: Rect)

  private static let blocks: [Block] =
    zip("▁▂▃▄▅▆▇", 1...7).map { ($0, Rect(y: 8 - $1, width: 4, height: $1)) }
    + zip("▎▌▊", 1...3).map { ($0, Rect(width: $1, height: 8)) }
    + zip("▘▝▖▗", 0...3).map { ($0, Rect(x: $1 % 2 * 2, y: $1 / 2 * 4, width: 2, height: 4)) }
  private static let shades: [Character] = [" ", "░", "▒", "▓", "█"]

  /// Draws RGB pixels, ``pixelsPerCell`` for each cell.
  ///
  /// A cell has only two colours, so each takes the block character that splits its pixels best.
  package init(size: Size, pixels: [UInt8], depth: ColorDepth) {
    let cells = (0..<size.width * size.height).map { index in
      func total(_ area: Rect) -> Total {
        var total = Total(count: area.width * area.height)
        for y in area.y..<area.maxY {
          let start = (index / size.width * 8 + y) * size.width * 4 + index % size.width * 4
          for pixel in start + area.x..<start + area.maxX {
            total.red += Int(pixels[pixel * 3])
            total.green += Int(pixels[pixel * 3 + 1])
            total.blue += Int(pixels[pixel * 3 + 2])
          }
        }
        return total
      }
      let whole = total(Rect(width: 4, height: 8))
      var best = (cell: Self.flat(whole.mean, depth: depth), fit: whole.fit)
      for block in depth == .monochrome ? [] : Self.blocks {
        let inside = total(block.area)
        let outside = whole - inside
        guard inside.fit + outside.fit > best.fit else { continue }
        let cell = Cell(character: block.character, style: Style(inside.mean, on: outside.mean))
        best = (cell, inside.fit + outside.fit)
      }
      return best.cell
    }
    self.init(size: size, cells: cells)
  }

  /// Draws RGB pixels, one for each cell.
  package init(size: Size, cellColors bytes: [UInt8], depth: ColorDepth) {
    let cells = stride(from: 0, to: bytes.count, by: 3).map {
      Self.flat(Color(red: bytes[$0], green: bytes[$0 + 1], blue: bytes[$0 + 2]), depth: depth)
    }
    self.init(size: size, cells: cells)
  }

  private static func flat(_ color: Color, depth: ColorDepth) -> Cell {
    let shade = shades[min((color.brightness + 30) / 52, shades.count - 1)]
    return Cell(character: depth == .monochrome ? shade : " ", style: Style(color, on: color))
  }
}

/// The sum of some pixels.
private struct Total {
  var red: Int = 0
  var green: Int = 0
  var blue: Int = 0
  let count: Int

  var mean: Color {
    Color(red: UInt8(red / count), green: UInt8(green / count), blue: UInt8(blue / count))
  }

  /// Grows as the squared error of showing these pixels in their mean colour shrinks.
  var fit: Int { (red * red + green * green + blue * blue) / count }

  static func - (a: Total, b: Total) -> Total {
    Total(
      red: a.red - b.red, green: a.green - b.green, blue: a.blue - b.blue, count: a.count - b.count)
  }
}
