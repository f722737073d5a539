import TerminalKit

/// Some lines of explanation and a list of things to do, read afresh for every frame.
@MainActor
protocol Menu {
  var title: String { get }
  var summary: [String] { get }
  var items: [MenuItem] { get }
  /// Whether to keep to the right, and leave the page behind in view.
  var isSidePanel: Bool { get }
}

extension Menu {
  var isSidePanel: Bool { false }
}

struct MenuItem {
  let label: String
  /// A price or a setting, shown beside the label.
  var value: String = ""
  /// The small print, shown while the item has the focus.
  var note: String = ""
  let choose: @MainActor () -> Void
}

/// Shows a menu in a box.
@MainActor
final class MenuPage: Page {
  let isOverlay: Bool = true
  let hints: [Hint] = [("Up/Down", "move"), ("Enter", "choose"), ("Esc", "back"), ("?", "help")]

  private let menu: any Menu
  private var cursor: Int = 0

  init(_ menu: any Menu) {
    self.menu = menu
  }

  var title: String { menu.title }
  var summary: [String] { menu.summary }

  var focus: String {
    guard let item = focusedItem else { return "" }
    let name = [item.label, item.value].filter { !$0.isEmpty }.joined(separator: ", ")
    return
      "\(name). \(focused + 1) of \(menu.items.count).\(item.note.isEmpty ? "" : " ")\(item.note)"
  }

  private var focused: Int { max(min(cursor, menu.items.count - 1), 0) }
  private var focusedItem: MenuItem? { menu.items.dropFirst(focused).first }

  func handle(_ key: Key) -> Bool {
    cursor = focused
    switch key.asArrow {
    case .up, .backTab: cursor.cycle(by: -1, count: menu.items.count)
    case .down, .tab: cursor.cycle(by: 1, count: menu.items.count)
    case .home, .pageUp: cursor = 0
    case .end, .pageDown: cursor = menu.items.count - 1
    case .enter: focusedItem?.choose()
    default: return false
    }
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    let items = menu.items
    let width = min(menu.isSidePanel ? 40 : 66, canvas.size.width)
    let above = summary.flatMap { $0.wrapped(to: width - 4) } + [""]
    let notes = items.map { $0.note.isEmpty ? [] : [""] + $0.note.wrapped(to: width - 4) }
    let noteHeight = notes.map(\.count).max() ?? 0
    var frame = canvas.bounds.centered(
      width: width, height: above.count + items.count + noteHeight + 2)
    if menu.isSidePanel {
      frame = Rect(x: canvas.size.width - width, width: width, height: canvas.size.height)
    }
    let inside = canvas.dialog(title, in: frame, theme: theme)

    // In a short window the items scroll, and the explanation gives way before the small print.
    let shown = min(items.count, max(inside.height - above.count - noteHeight, 3))
    let first = max(focused + 1 - shown, 0)
    let intro = above.prefix(max(inside.height - shown - noteHeight, 0))
    for (row, line) in intro.enumerated() {
      canvas.write(line, in: inside.row(row), style: theme.text)
    }
    for index in first..<first + shown {
      let row = inside.row(intro.count + index - first)
      let style = index == focused ? theme.focused : theme.strong
      canvas.fill(row, style: style)
      canvas.write((index == focused ? "▸ " : "  ") + items[index].label, in: row, style: style)
      canvas.write(items[index].value + " ", in: row, style: style, aligned: .right)
    }
    if shown < items.count {
      let place = frame.row(frame.height - 1).inset(x: 2)
      canvas.write(
        " \(focused + 1) of \(items.count) ", in: place, style: theme.muted, aligned: .right)
    }
    let note = notes.dropFirst(focused).first ?? []
    for (row, line) in zip(intro.count + shown..<inside.height, note) {
      canvas.write(line, in: inside.row(row), style: theme.muted)
    }
  }
}
