import TerminalKit
import WallpaperArt

/// A tile layout fitted to a window and scrolled. Its work for a frame depends on the window alone.
struct Mosaic {
  /// One column until a window is known, which is also what a screen reader wants.
  private(set) var layout: TileLayout = TileLayout(
    count: 0, columns: 1, random: SeededRandom(seed: 0))
  private(set) var rowsPerPage: Int = 10
  /// Whether there is a free row between tiles, in which the focus can have a border.
  private(set) var isRoomy: Bool = false
  private var random: SeededRandom = SeededRandom(seed: 0)
  private var scroll: Int = 0

  private static let gutter: Int = 2

  mutating func reset(count: Int, random: SeededRandom) {
    self.random = random
    layout = TileLayout(count: count, columns: layout.columns, random: random)
  }

  /// Scrolls by whole rows, and returns the tile nearest to `focused` that is wholly in view.
  mutating func scroll(by rows: Int, carrying focused: Int) -> Int {
    scroll = max(min(scroll + rows, layout.rowCount - rowsPerPage), 0)
    let (tiles, view) = (layout.tiles, scroll...scroll + rowsPerPage - 1)
    func distance(_ index: Int) -> Int {
      abs(tiles[index].column - tiles[focused].column) + abs(tiles[index].row - tiles[focused].row)
    }
    return layout.tiles(inRows: view)
      .filter {
        view.contains(tiles[$0].row) && view.contains(tiles[$0].row + tiles[$0].shape.height - 1)
      }
      .min { distance($0) < distance($1) } ?? layout.neighbour(of: focused, down: rows)
  }

  /// Scrolls as little as shows the tile `focused`, and returns each tile in view with its place.
  mutating func visibleTiles(in window: Size, revealing focused: Int) -> [(index: Int, frame: Rect)]
  {
    let columns = max(min(window.width / 20, 4), window.width / 30)
    if columns != layout.columns {
      layout = TileLayout(count: layout.tiles.count, columns: columns, random: random)
    }
    // The rows share out the window's height, and give a small tile about the shape of a screen.
    let rows = max(2, Int((Double(window.height * columns * 3) / Double(window.width)).rounded()))
    isRoomy = window.height / rows >= 8 && window.height >= 24
    let gap = isRoomy ? 1 : 0
    let pitch = max((window.height - gap) / rows, 3)
    rowsPerPage = max((window.height - gap) / pitch, 1)

    let target = layout.tiles[focused]
    scroll = min(max(scroll, target.row + target.shape.height - rowsPerPage), target.row)
    return layout.tiles(inRows: scroll...scroll + (window.height - 1) / pitch).map { index in
      let tile = layout.tiles[index]
      let left = tile.column * window.width / columns
      let right = (tile.column + tile.shape.width) * window.width / columns
      let frame = Rect(
        x: left + Self.gutter / 2, y: (tile.row - scroll) * pitch + gap,
        width: right - left - Self.gutter,
        height: tile.shape.height * pitch - gap)
      return (index, frame)
    }
  }
}
