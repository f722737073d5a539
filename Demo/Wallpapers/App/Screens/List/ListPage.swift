import ShopbellEvents
import TerminalKit

struct ListItem {
  let id: String
  let section: String
  let label: String
  let detail: String
}

/// Gives a list its items, and decides what choosing and deleting them mean.
@MainActor
protocol ListDelegate: AnyObject {
  func items(for list: ListPage) -> [ListItem]
  func list(_ list: ListPage, didChoose ids: Set<String>)
  func list(_ list: ListPage, didDelete ids: Set<String>)
}

/// A list with sections, search and multiple selection, which knows nothing of what it lists.
@MainActor
final class ListPage: Page {
  private enum Mode {
    case browsing, searching, confirmingDelete
  }

  let title: String
  let isOverlay: Bool = false
  let hints: [Hint] = [
    ("Space", "select"), ("a", "all"), ("/", "search"), ("x", "delete"), ("Enter", "choose"),
    ("Esc", "back"),
  ]

  private let delegate: WeakDelegate<any ListDelegate>
  private var model: ListModel = ListModel()
  private var mode: Mode = .browsing
  private var scroll: Int = 0

  init(title: String, delegate: any ListDelegate, center: EventCenter) {
    self.title = title
    self.delegate = WeakDelegate(center: center)
    self.delegate.value = delegate
    center.observe(PreferencesChanged.self, owner: self) { list, _ in list.reload() }
    reload()
  }

  var summary: [String] { [status] }

  var focus: String {
    guard let item = model.current else { return "" }
    let state = model.selected.contains(item.id) ? "selected" : "not selected"
    return "\(item.label), \(item.section), \(state). \(model.cursor + 1) of \(model.shown.count)."
  }

  private var status: String {
    let counts = "\(counted(model.shown.count, "item")), \(model.selected.count) selected."
    return switch mode {
    case .confirmingDelete: "Delete \(counted(model.choice.count, "item"))? Press y or n."
    case .searching: "Search, then Enter: \(model.query)"
    case .browsing: model.query.isEmpty ? counts : "Matching \(model.query): \(counts)"
    }
  }

  func handle(_ key: Key) -> Bool {
    switch mode {
    case .browsing:
      return browse(key)
    case .searching:
      if key == .escape { model.query = "" }
      if !model.query.edit(with: key) { mode = .browsing }
    case .confirmingDelete:
      mode = .browsing
      if key == "y" { delegate.tell("didDelete") { $0.list(self, didDelete: model.choice) } }
    }
    return true
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    let area = canvas.bounds.inset(x: 1)
    canvas.write(status, in: area, style: mode == .browsing ? theme.muted : theme.heading)
    var rows: [(text: String, detail: String, style: Style)] = []
    for (index, item) in model.shown.enumerated() {
      if index == 0 || item.section != model.shown[index - 1].section {
        rows += [("", "", theme.text), (item.section, "", theme.heading)]
      }
      let isFocused = index == model.cursor
      if isFocused { scroll = max(min(scroll, rows.count - 2), rows.count + 2 - area.height) }
      let mark = (isFocused ? "▸ " : "  ") + (model.selected.contains(item.id) ? "[x] " : "[ ] ")
      rows.append((mark + item.label, "  \(item.detail) ", isFocused ? theme.focused : theme.text))
    }
    for (y, row) in zip(1..<area.height, rows.dropFirst(scroll)) {
      canvas.fill(area.row(y), style: row.style)
      canvas.write(row.detail, in: area.row(y), style: row.style, aligned: .right)
      canvas.write(row.text + " ", in: area.row(y), style: row.style)
    }
  }

  private func browse(_ key: Key) -> Bool {
    switch key.asArrow {
    case .up: model.move(by: -1)
    case .down: model.move(by: 1)
    case .pageUp: model.move(by: -10)
    case .pageDown: model.move(by: 10)
    case .home: model.move(by: -model.shown.count)
    case .end: model.move(by: model.shown.count)
    case " ": model.toggle()
    case "a": model.toggleAll()
    case "/": mode = .searching
    case .escape where !model.query.isEmpty: model.query = ""
    case _ where model.choice.isEmpty: return false
    case "x", .delete: mode = .confirmingDelete
    case .enter: delegate.tell("didChoose") { $0.list(self, didChoose: model.choice) }
    default: return false
    }
    return true
  }

  private func reload() {
    model.items = delegate.ask("items", default: []) { $0.items(for: self) }
  }
}
