import TerminalKit
import WallpaperArt

/// A tile layout fitted to a window and scrolled. Its work for a frame depends on the window alone.
struct Mosaic {
  /// One column until a window is known, which is also what a screen reader wants.
  private(set) var layout: TileLayout = TileLayout(
    count: 0, columns: 1, random: SeededRandom(seed: 0))
  private(set) var rowsPerPage: Int = 10
  private var random: SeededRandom = SeededRandom(seed: 0)
  private var scroll: Int = 0

  private static let gutter: Int = 2

  mutating func reset(count: Int, random: SeededRandom) {
    self.random = random
    layout = TileLayout(count: count, columns: layout.columns, random: random)
  }

  /// Scrolls as little as shows the tile `focused`, and returns each tile in view with its place.
  mutating func visibleTiles(in window: Size, revealing focused: Int) -> [(index: Int, frame: Rect)]
  {
    let columns = max(min(window.width / 20, 4), window.width / 30)
    if columns != layout.columns {
      layout = TileLayout(count: layout.tiles.count, columns: columns, random: random)
    }
    // The rows share out the window's height, and give a small tile about the shape of a screen.
    rowsPerPage = max(
      2, Int((Double(window.height * columns * 3) / Double(window.width)).rounded()))
    let pitch = max(window.height / rowsPerPage, 3)

    let target = layout.tiles[focused]
    let rowsInView = window.height / pitch
    scroll = min(max(scroll, target.row + target.shape.height - rowsInView), target.row)
    return layout.tiles(inRows: scroll...scroll + (window.height - 1) / pitch).map { index in
      let tile = layout.tiles[index]
      let left = tile.column * window.width / columns
      let right = (tile.column + tile.shape.width) * window.width / columns
      let frame = Rect(
        x: left + Self.gutter / 2, y: (tile.row - scroll) * pitch,
        width: right - left - Self.gutter,
        height: tile.shape.height * pitch)
      return (index, frame)
    }
  }
}
