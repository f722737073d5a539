import ShopbellEvents
import TerminalKit
import TextKit
import WallpaperArt

/// A scrolling mosaic of wallpapers.
@MainActor
final class GalleryPage: Page {
  let isOverlay: Bool = false
  let hints: [Hint] = [
    ("?", "help"), ("Enter", "open"), ("f", "favourite"), ("r", "rotor"), ("u", "upgrade"),
    ("t", "test panel"), ("q", "quit"), ("/", "search"), ("m", "account"), ("F", "favourites"),
    ("S", "saved"), ("c", "theme"),
  ]

  private let customTitle: String?
  private let context: PageContext
  private let filter: (Wallpaper) -> Bool
  private var wallpapers: [Wallpaper] = []
  private var mosaic: Mosaic = Mosaic()
  private var focused: Int = 0
  private var rotor: Rotor

  /// With no title, the page takes the catalog's.
  init(title: String?, context: PageContext, filter: @escaping (Wallpaper) -> Bool) {
    customTitle = title
    self.context = context
    self.filter = filter
    rotor = Rotor(shop: context.shop)
    context.shop.center.observe(CatalogChanged.self, owner: self) { page, _ in page.reload() }
    reload()
  }

  var title: String { customTitle ?? context.shop.catalog.title }
  var summary: [String] { [counted(wallpapers.count, "wallpaper") + "."] }

  var focus: String {
    current.map { "\(context.shop.describe($0)). \(focused + 1) of \(wallpapers.count)." } ?? ""
  }

  private var current: Wallpaper? { wallpapers.isEmpty ? nil : wallpapers[focused] }

  func handle(_ key: Key) -> Bool {
    guard let current else { return false }
    let layout = mosaic.layout
    switch key.asArrow {
    case .left: focused = layout.neighbour(of: focused, across: -1)
    case .right: focused = layout.neighbour(of: focused, across: 1)
    case .up: focused = layout.neighbour(of: focused, down: -1)
    case .down: focused = layout.neighbour(of: focused, down: 1)
    case .pageUp: focused = layout.neighbour(of: focused, down: -mosaic.rowsPerPage)
    case .pageDown, " ": focused = layout.neighbour(of: focused, down: mosaic.rowsPerPage)
    case .home: focused = 0
    case .end: focused = wallpapers.count - 1
    case .enter: context.open(.detail(current))
    case "f": context.toggleFavourite(current)
    case "r": turnRotor(by: 1)
    case "R": turnRotor(by: -1)
    case .tab: jump(by: 1)
    case .backTab: jump(by: -1)
    default: return false
    }
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    guard !wallpapers.isEmpty else {
      let middle = canvas.bounds.row(canvas.size.height / 2)
      return canvas.write("No wallpapers here.", in: middle, style: theme.muted, aligned: .center)
    }
    for (index, frame) in mosaic.visibleTiles(in: canvas.size, revealing: focused) {
      let wallpaper = wallpapers[index]
      let picture = Size(width: frame.width, height: frame.height - 1)
      canvas.draw(
        context.previews.preview(of: wallpaper.variants[0].picture, size: picture), at: frame)

      let caption = frame.row(picture.height)
      let marks = context.shop.marks(for: wallpaper)
      let style = index == focused ? theme.focused : theme.text
      let room = Rect(
        x: caption.x, y: caption.y, width: caption.width - marks.displayWidth - 1, height: 1)
      canvas.fill(caption, style: style)
      canvas.write((index == focused ? "▸ " : "") + wallpaper.title, in: room, style: style)
      canvas.write(
        marks, in: caption, style: index == focused ? style : theme.notice, aligned: .right)
    }
  }

  private func reload() {
    let id = current?.id
    wallpapers = context.shop.catalog.wallpapers.filter(filter)
    focused = wallpapers.firstIndex { $0.id == id } ?? 0
    // Seeding by the opening alone keeps the first screen still when the rest of a catalog arrives.
    let ids = context.shop.catalog.wallpapers.prefix(WallpaperCatalog.openingCount).map(\.id)
    mosaic.reset(count: wallpapers.count, random: SeededRandom(seededBy: ids))
  }

  private func turnRotor(by step: Int) {
    rotor.turn(by: step)
    context.announce("Rotor: \(rotor.category.name). Tab and Shift-Tab jump, and r turns it.")
  }

  private func jump(by step: Int) {
    guard let found = rotor.jump(from: focused, by: step, in: wallpapers) else {
      return context.announce("Rotor: nothing here is in \(rotor.category.name).")
    }
    focused = found
  }
}
