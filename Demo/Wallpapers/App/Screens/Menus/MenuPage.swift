import TerminalKit

/// Some lines of explanation and a list of things to do, read afresh for every frame.
@MainActor
protocol Menu {
  var context: PageContext { get }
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
  /// Tells apart items that have the same label.
  var subject: String = ""
  let choose: @MainActor () -> Void

  var id: String { "\(label) \(subject)" }
}

/// Shows a menu in a box.
///
/// When the focused item goes, no other takes the focus: an Enter that was meant for it could then
/// spend money.
@MainActor
final class MenuPage: Page {
  let isOverlay: Bool = true
  let hints: [Hint] = [
    ("Up/Down", "move"), ("Enter", "choose"), ("Esc", "back"), ("d", "trace"), ("?", "help"),
  ]

  private let menu: any Menu
  private var cursor: Focus = Focus()

  init(_ menu: any Menu) {
    self.menu = menu
    _ = readItems()
  }

  var title: String { menu.title }
  var summary: [String] { menu.summary }

  var focus: String {
    let items = readItems()
    guard let item = focusedItem(of: items) else {
      return items.isEmpty ? "" : "Nothing is chosen. Press Up or Down."
    }
    let name = [item.label, item.value].filter { !$0.isEmpty }.joined(separator: ", ")
    return
      "\(name). \(cursor.index + 1) of \(items.count).\(item.note.isEmpty ? "" : " ")\(item.note)"
  }

  func handle(_ key: Key) -> Bool {
    let items = readItems()
    var index = cursor.index
    switch key.asArrow {
    case .up, .backTab: index.cycle(by: -1, count: items.count)
    case .down, .tab: index.cycle(by: cursor.isLost ? 0 : 1, count: items.count)
    case .home, .pageUp: index = 0
    case .end, .pageDown: index = items.count - 1
    case .enter:
      focusedItem(of: items)?.choose()
      return true
    default: return false
    }
    cursor.move(to: index)
    return true
  }

  func scroll(by step: Int) { cursor.move(to: cursor.index + step) }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let items = readItems()
    let focused = cursor.isLost ? nil : cursor.index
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
    let first = max(cursor.index + 1 - shown, 0)
    let intro = above.prefix(max(inside.height - shown - noteHeight, 0))
    for (row, line) in intro.enumerated() {
      canvas.write(line, in: inside.row(row), style: theme.text)
    }
    var targets = menu.context.closeTargets(around: frame, in: canvas)
    for index in first..<first + shown {
      let row = inside.row(intro.count + index - first)
      let style = index == focused ? theme.focused : theme.strong
      canvas.fill(row, style: style)
      canvas.write((index == focused ? "▸ " : "  ") + items[index].label, in: row, style: style)
      canvas.write(items[index].value + " ", in: row, style: style, aligned: .right)
      targets.append(Target(area: row, id: items[index].id) { self.choose(items[index].id) })
    }
    if shown < items.count {
      let place = frame.row(frame.height - 1).inset(x: 2)
      canvas.write(
        " \(cursor.index + 1) of \(items.count) ", in: place, style: theme.muted, aligned: .right)
    }
    let note = focused.flatMap { notes.dropFirst($0).first } ?? []
    for (row, line) in zip(intro.count + shown..<inside.height, note) {
      canvas.write(line, in: inside.row(row), style: theme.muted)
    }
    return targets
  }

  private func readItems() -> [MenuItem] {
    let items = menu.items
    cursor.follow(in: items.map(\.id))
    return items
  }

  private func focusedItem(of items: [MenuItem]) -> MenuItem? {
    cursor.isLost ? nil : items.dropFirst(cursor.index).first
  }

  private func choose(_ id: String) {
    let items = readItems()
    guard let index = items.firstIndex(where: { $0.id == id }) else { return }
    cursor.move(to: index)
    items[index].choose()
  }
}
