import WallpaperArt

/// Packs tiles of four shapes into a grid with no holes.
///
/// Shapes come from a bag that is shuffled and drawn until it is empty, which mixes them more
/// evenly than chance would.
struct TileLayout {
  struct Tile {
    let column: Int
    let row: Int
    let shape: Shape
  }

  typealias Shape = (width: Int, height: Int)

  private static let bag: [Shape] = [
    (2, 2), (2, 1), (2, 1), (1, 2), (1, 2), (1, 1), (1, 1), (1, 1),
  ]

  let columns: Int
  private(set) var tiles: [Tile] = []
  /// For each column, the tile that covers each of its rows.
  private var owners: [[Int]]

  init(count: Int, columns: Int, random: SeededRandom) {
    self.columns = columns
    owners = Array(repeating: [], count: columns)
    let fullBag = columns > 1 ? Self.bag : [(1, 1)]
    var (random, bag) = (random, [Shape]())
    while tiles.count < count {
      let column = owners.indices.min { owners[$0].count < owners[$1].count } ?? 0
      let row = owners[column].count
      let room = column + 1 < columns && owners[column + 1].count == row ? 2 : 1
      guard let pick = bag.firstIndex(where: { $0.width <= room }) else {
        bag += random.shuffled(fullBag)
        continue
      }
      let shape = bag.remove(at: pick)
      for covered in column..<column + shape.width {
        owners[covered] += repeatElement(tiles.count, count: shape.height)
      }
      tiles.append(Tile(column: column, row: row, shape: shape))
    }
  }

  var rowCount: Int { owners.map(\.count).max() ?? 0 }

  func tile(atColumn column: Int, row: Int) -> Int? {
    owners.indices.contains(column) && owners[column].indices.contains(row)
      ? owners[column][row] : nil
  }

  /// The tiles that touch these rows, in order.
  func tiles(inRows rows: ClosedRange<Int>) -> [Int] {
    Set(rows.flatMap { row in owners.indices.compactMap { tile(atColumn: $0, row: row) } }).sorted()
  }

  /// The tile beside, above or below another. Past the end of a row comes the next tile in order.
  func neighbour(of index: Int, across: Int = 0, down: Int = 0) -> Int {
    let from = tiles[index]
    let column = from.column + (across > 0 ? from.shape.width : across)
    let row = from.row + (down > 0 ? from.shape.height + down - 1 : down)
    if let found = tile(atColumn: column, row: row) { return found }
    if down != 0 { return down > 0 ? tiles.count - 1 : 0 }
    // A tall neighbour that began higher up would send the focus round in circles.
    let next = tiles[index...].firstIndex { $0.row > from.row } ?? tiles.count - 1
    return across > 0 ? next : max(index - 1, 0)
  }
}
