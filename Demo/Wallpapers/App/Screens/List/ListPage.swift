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
  private enum Mode: Equatable {
    case browsing, searching
    /// The items are fixed when the question is put, whatever another run then does to the list.
    case confirmingDelete(Set<String>)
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

  init(title: String, delegate: any ListDelegate, shop: Shop) {
    self.title = title
    self.delegate = WeakDelegate(center: shop.center)
    self.delegate.value = delegate
    shop.preferences.contents.observe(owner: self) { list, _ in list.reload() }
  }

  var summary: [String] { [status, emptyText] }

  var focus: String {
    guard let item = model.current else { return "" }
    let state = model.selected.contains(item.id) ? "selected" : "not selected"
    return "\(item.label), \(item.section), \(state). \(model.cursor + 1) of \(model.shown.count)."
  }

  private var emptyText: String {
    guard model.shown.isEmpty else { return "" }
    return model.query.isEmpty ? "Nothing here yet." : "Nothing matches \"\(model.query)\"."
  }

  private var status: String {
    let counts = "\(counted(model.shown.count, "item")), \(model.selected.count) selected."
    return switch mode {
    case .confirmingDelete(let ids): "Delete \(counted(ids.count, "item"))? Press y or n."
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
    case .confirmingDelete(let ids):
      mode = .browsing
      if key == "y" { delegate.tell("didDelete") { $0.list(self, didDelete: ids) } }
    }
    return true
  }

  func scroll(by step: Int) { model.move(by: step) }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let area = canvas.bounds.inset(x: 1)
    canvas.write(status, in: area, style: mode == .browsing ? theme.muted : theme.heading)
    canvas.write(emptyText, in: area.row(area.height / 3), style: theme.text, aligned: .center)
    var rows: [(text: String, detail: String, style: Style, id: String?)] = []
    for (index, item) in model.shown.enumerated() {
      if index == 0 || item.section != model.shown[index - 1].section {
        rows += [("", "", theme.text, nil), (item.section, "", theme.heading, nil)]
      }
      let isFocused = index == model.cursor
      if isFocused { scroll = max(min(scroll, rows.count - 2), rows.count + 2 - area.height) }
      let mark = (isFocused ? "▸ " : "  ") + (model.selected.contains(item.id) ? "[x] " : "[ ] ")
      let style = isFocused ? theme.focused : theme.text
      rows.append((mark + item.label, "  \(item.detail) ", style, item.id))
    }
    return zip(1..<area.height, rows.dropFirst(scroll)).compactMap { y, row in
      canvas.fill(area.row(y), style: row.style)
      canvas.write(row.detail, in: area.row(y), style: row.style, aligned: .right)
      canvas.write(row.text + " ", in: area.row(y), style: row.style)
      return row.id.map { id in Target(area: area.row(y)) { self.select(id) } }
    }
  }

  private func select(_ id: String) {
    guard let index = model.shown.firstIndex(where: { $0.id == id }) else { return }
    mode = .browsing
    model.move(by: index - model.cursor)
    model.toggle()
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
    case "x", .delete: mode = .confirmingDelete(model.choice)
    case .enter: delegate.tell("didChoose") { $0.list(self, didChoose: model.choice) }
    default: return false
    }
    return true
  }

  private func reload() {
    model.items = delegate.ask("items", default: []) { $0.items(for: self) }
  }
}
