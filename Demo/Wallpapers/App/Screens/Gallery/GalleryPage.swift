import ShopbellEvents
import TerminalKit
import TextKit
import WallpaperArt

/// A scrolling mosaic of wallpapers.
@MainActor
final class GalleryPage: Page {
  let isOverlay: Bool = false
  let hints: [Hint] = [
    ("?", "help"), ("Enter", "open"), ("/", "search"), ("u", "upgrade"), ("d", "trace"),
    ("t", "test panel"), ("q", "quit"), ("f", "favourite"), ("r", "rotor"), ("m", "account"),
    ("F", "favourites"), ("S", "saved"), ("c", "theme"),
  ]

  private let customTitle: String?
  private let context: PageContext
  private let select: (WallpaperCatalog) -> [Wallpaper]
  private var emptyText: String = "No wallpapers here."
  private var wallpapers: [Wallpaper] = []
  private var mosaic: Mosaic = Mosaic()
  private var cursor: Focus = Focus()
  private var rotor: Rotor

  /// With no title, the page takes the catalog's.
  init(title: String?, context: PageContext, select: @escaping (WallpaperCatalog) -> [Wallpaper]) {
    customTitle = title
    self.context = context
    self.select = select
    rotor = Rotor(shop: context.shop)
    context.shop.catalogLoader.catalog.observe(owner: self) { page, _ in page.reload() }
  }

  convenience init(
    searchingFor words: String, context: PageContext,
    select: @escaping (WallpaperCatalog) -> [Wallpaper]
  ) {
    self.init(title: "Search: \(words)", context: context, select: select)
    if wallpapers.isEmpty { emptyText = context.shop.catalog.noMatchText(words) }
  }

  var title: String { customTitle ?? context.shop.catalog.title }
  var summary: [String] {
    [counted(wallpapers.count, "wallpaper") + "."] + (wallpapers.isEmpty ? [emptyText] : [])
  }

  var focus: String {
    current.map { "\(context.shop.describe($0)). \(focused + 1) of \(wallpapers.count)." } ?? ""
  }

  private var focused: Int {
    get { cursor.index }
    set { cursor.move(to: newValue) }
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

  func scroll(by step: Int) {
    if !wallpapers.isEmpty { focused = mosaic.scroll(by: step, carrying: focused) }
  }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    guard !wallpapers.isEmpty else {
      for (index, line) in emptyText.wrapped(to: canvas.size.width - 4).enumerated() {
        let row = canvas.bounds.row(canvas.size.height / 3 + index)
        canvas.write(line, in: row, style: theme.text, aligned: .center)
      }
      return []
    }
    return mosaic.visibleTiles(in: canvas.size, revealing: focused).map { index, frame in
      let wallpaper = wallpapers[index]
      if index == focused, mosaic.isRoomy {
        canvas.box(frame.inset(x: -1, y: -1), style: theme.heading)
      }
      draw(wallpaper, in: frame, isFocused: index == focused, on: &canvas, theme: theme)
      return Target(area: frame) { [self] in
        focused = wallpapers.firstIndex { $0.id == wallpaper.id } ?? focused
        context.open(.detail(wallpaper))
      }
    }
  }

  private func draw(
    _ wallpaper: Wallpaper, in frame: Rect, isFocused: Bool, on canvas: inout Canvas, theme: Theme
  ) {
    let picture = Size(width: frame.width, height: frame.height - 1)
    canvas.draw(
      context.previews.preview(of: wallpaper.variants[0].picture, size: picture), at: frame)

    let caption = frame.row(picture.height)
    let marks = context.shop.marks(for: wallpaper)
    let style = !isFocused ? theme.text : mosaic.isRoomy ? theme.heading : theme.focused
    let room = Rect(
      x: caption.x, y: caption.y, width: caption.width - marks.displayWidth - 1, height: 1)
    canvas.fill(caption, style: style)
    canvas.write((isFocused ? "▸ " : "") + wallpaper.title, in: room, style: style)
    canvas.write(marks, in: caption, style: isFocused ? style : theme.notice, aligned: .right)
  }

  private func reload() {
    wallpapers = select(context.shop.catalog)
    cursor.follow(in: wallpapers.map(\.id))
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
